package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;

/// Moves values into and out of nested values.
public final class Parts {
    private Parts() {}

    /// The thread's [NestedWriter].
    public static Code writer(Row row) {
        return row.invariant("writer", row.context().invoke("nested"));
    }

    /// The writer's height before what is pushed next.
    public static Code mark(Row row) {
        return row.block().let("mark", writer(row).invoke("height"));
    }

    public static void push(Row row, SqlValue value) {
        List<Code> words = words(row, value);
        row.block().run(writer(row).invoke("pushWords", words.getFirst(), words.getLast(), value.isNull()));
    }

    /// The value's two [Words].
    public static List<Code> words(Row row, SqlValue given) {
        SqlValue value = Conversions.general(row, given);
        Code first = switch (value.shape().form()) {
            case FLOAT -> Code.call(Float.class, "floatToIntBits", value.first());
            case DOUBLE -> Code.call(Double.class, "doubleToLongBits", value.first());
            default -> value.integer();
        };
        Code second = value.shape().form().hasTwoParts() ? value.second() : Code.ofLong(0);
        if (value.shape().form() == Form.INTEGER) {
            second = first.shift(Operator.SHIFT_RIGHT, Long.SIZE - 1);
        }
        return List.of(first, second);
    }

    static Code encoding(Row row, Encoding encoding) {
        return row.invariant("encoding", row.program().constant(Encoding.class, encoding));
    }

    /// The nested value that a call returns, and whose length it leaves in the context.
    static SqlValue result(Row row, Shape shape, Code call) {
        return new SqlValue(shape, Code.FALSE, call, row.context().member("length")).let(row.block(), "nested");
    }

    /// Reads the elements of an array, whose header is read once.
    public record Elements(Code array, Code slots, Shape shape) {
        public static Elements of(Row row, Code array, Shape shape) {
            Code address = row.block().let("array", array);
            return new Elements(
                    address, row.block().let("slots", Code.call(PackedArray.class, "slots", address)), shape);
        }

        public SqlValue at(Row row, Code index) {
            Code isNull = shape.nullable() ? Code.call(PackedArray.class, "isNull", array, index) : Code.FALSE;
            return Storage.load(row.block(), PackedArray.encoding(shape.type()), slots, array, index, shape, isNull);
        }
    }

    /// The first of a value's [Words], in the Java type of its form.
    static Code fromWord(Code word, Shape shape) {
        return switch (shape.form()) {
            case BOOLEAN -> word.isNotZero();
            case FLOAT -> Code.call(Float.class, "intBitsToFloat", word.to(int.class));
            case DOUBLE -> Code.call(Double.class, "longBitsToDouble", word);
            default -> word;
        };
    }
}
