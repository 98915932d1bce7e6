package dev.ingot.codegen.value;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Strings;
import java.util.List;

/// Compares and hashes values in SQL's terms. Two operands always have one form, and one dictionary if any.
///
/// Numbers are compared in the generated method itself. The JIT replaces a branch only where it has seen it go both
/// ways, and a shared method would mix the counts of every query.
public final class Comparisons {
    private Comparisons() {}

    /// Whether the comparison holds. If either value is NULL, the answer is arbitrary.
    public static Code holds(CompareOp op, SqlValue left, SqlValue right) {
        boolean equality = op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL;
        Code zero = Code.ofInt(0);
        return switch (left.shape().form()) {
            case BOOLEAN, INTEGER, CODE -> left.integer().compare(op, right.integer());
            case WIDE -> wide(op, left, right);
            case FLOAT, DOUBLE ->
                floating(op, left.first().to(double.class), right.first().to(double.class));
            case BYTES -> {
                boolean asBytes = equality
                        ? ValueOrder.isEqualAsBytes(left.shape().type())
                        : !(left.shape().type() instanceof NestedType);
                String method = equality ? "equal" : "compare";
                Code called = asBytes
                        ? onParts(Strings.class, method, left, right)
                        : order(left).invoke(method, left.first(), left.second(), right.first(), right.second());
                Code answer = equality ? called : called.compare(op, zero);
                yield left.isNull().or(right.isNull()).not().andThen(op == CompareOp.NOT_EQUAL ? answer.not() : answer);
            }
        };
    }

    /// Whether both are NULL, or neither is and they are equal.
    public static Code same(SqlValue left, SqlValue right) {
        Code equal = left.isNull().or(right.isNull()).not().and(holds(CompareOp.EQUAL, left, right));
        return left.isNull().and(right.isNull()).or(equal);
    }

    /// A key word that values which are the [#same] share. The tables scramble it, so it need not look random.
    public static Code hash(Block block, List<SqlValue> keys) {
        Code word = Code.ofLong(0);
        for (int i = 0; i < keys.size(); i++) {
            SqlValue key = keys.get(i);
            Code part = switch (key.shape().form()) {
                case BOOLEAN, INTEGER, CODE -> key.integer();
                case WIDE -> mix(key.second()).plus(key.first());
                case FLOAT, DOUBLE ->
                    Code.call(
                            Double.class,
                            "doubleToLongBits",
                            normalize(key).first().to(double.class));
                case BYTES ->
                    ValueOrder.isEqualAsBytes(key.shape().type())
                            ? Code.call(Strings.class, "hash", key.first(), key.second())
                            : order(key).invoke("hash", key.first(), key.second());
            };
            // NULL is given a word that few real keys have.
            Code present = key.isNull().choose(Code.ofLong(Long.MIN_VALUE + 1), part);
            word = block.let("hash", i == 0 ? present : mix(word).plus(present));
        }
        return word;
    }

    /// The value with a negative zero made positive, as a group's key must be.
    public static SqlValue normalize(SqlValue value) {
        return value.shape().type().isFloating()
                ? new SqlValue(
                        value.shape(),
                        value.isNull(),
                        Operator.ADD.apply(
                                value.first(), Code.zero(value.first().type())))
                : value;
    }

    private static Code wide(CompareOp op, SqlValue left, SqlValue right) {
        return switch (op) {
            case EQUAL ->
                left.first().isEqualTo(right.first()).and(left.second().isEqualTo(right.second()));
            // A decimal's high half has room for the borrow, so nothing need branch on equal halves.
            case LESS ->
                Code.call(Int128.class, "subtractHigh", left.first(), left.second(), right.first(), Code.ofLong(0))
                        .compare(CompareOp.LESS, right.second());
            case GREATER -> wide(CompareOp.LESS, right, left);
            case NOT_EQUAL, LESS_OR_EQUAL, GREATER_OR_EQUAL ->
                wide(op.negate(), left, right).not();
        };
    }

    /// The two zeros are equal, and NaN is equal to itself and above all else.
    private static Code floating(CompareOp op, Code left, Code right) {
        return switch (op) {
            case EQUAL ->
                left.isEqualTo(right).or(isNumber(left).or(isNumber(right)).not());
            case LESS ->
                isNumber(left)
                        .and(left.compare(CompareOp.GREATER_OR_EQUAL, right).not());
            case GREATER -> floating(CompareOp.LESS, right, left);
            case NOT_EQUAL, LESS_OR_EQUAL, GREATER_OR_EQUAL ->
                floating(op.negate(), left, right).not();
        };
    }

    private static Code isNumber(Code floating) {
        return floating.isEqualTo(floating);
    }

    private static Code mix(Code word) {
        return Code.call(Hashing.class, "spread", word);
    }

    private static Code onParts(Class<?> owner, String method, SqlValue left, SqlValue right) {
        return Code.call(owner, method, left.first(), left.second(), right.first(), right.second());
    }

    private static Code order(SqlValue value) {
        return new Code.Shared(ValueOrder.class, new ValueOrder(value.shape().type()));
    }
}
