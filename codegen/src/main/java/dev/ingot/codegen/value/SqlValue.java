package dev.ingot.codegen.value;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.runtime.type.Primitive;

/// A SQL value in generated code: a null flag, which is a constant where the shape rules NULL out, and the one or two
/// parts of its [Form].
public record SqlValue(Shape shape, Code isNull, Code first, Code second) {
    public SqlValue(Shape shape, Code isNull, Code only) {
        this(shape, isNull, only, Code.ofInt(0));
    }

    public static SqlValue nullOf(Shape shape) {
        return new SqlValue(
                shape,
                Code.TRUE,
                Code.zero(shape.form().first()),
                Code.zero(shape.form().second()));
    }

    public static SqlValue ofBoolean(Code isNull, Code value) {
        return new SqlValue(Shape.of(Primitive.BOOLEAN).orNull(!isNull.equals(Code.FALSE)), isNull, value);
    }

    public Code isNotNull() {
        return isNull.not();
    }

    public Code isTrue() {
        return isNotNull().and(first);
    }

    /// The value of a ranged form, as a `long`.
    public Code integer() {
        return first.to(long.class);
    }

    /// This value, where it is known not to be NULL.
    public SqlValue notNull() {
        return new SqlValue(shape.with(Shape.Nulls.NEVER), Code.FALSE, first, second);
    }

    /// This value, or NULL if `condition` holds.
    public SqlValue nullIf(Code condition) {
        return new SqlValue(shape.orNull(!condition.equals(Code.FALSE)), isNull.or(condition), first, second);
    }

    /// The same value, computed here once.
    public SqlValue let(Block block, String hint) {
        return new SqlValue(
                shape,
                block.let("isNull", isNull),
                block.let(hint, first),
                block.let(second.type() == int.class ? "length" : "high", second));
    }
}
