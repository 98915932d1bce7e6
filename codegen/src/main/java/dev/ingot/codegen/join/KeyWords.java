package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Conversions;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.KeyPacking;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.runtime.decimal.Int128;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes a join's key word from its keys, in the same way on both sides.
final class KeyWords {
    /// `matchable` is false for a row that can match nothing, whose word is then arbitrary.
    record Word(Code value, Code matchable) {}

    private final List<JoinKey> keys;
    private final boolean identity;
    private final @Nullable KeyPacking packing;

    /// Chooses by what is known of the build side's keys.
    KeyWords(List<JoinKey> keys, List<Shape> buildKeys) {
        this.keys = keys;
        boolean integers =
                buildKeys.stream().allMatch(shape -> shape.form() == Form.INTEGER || shape.form() == Form.BOOLEAN);
        identity = integers && keys.size() == 1 && !keys.getFirst().nullSafe();
        List<Shape> matchable = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            matchable.add(buildKeys.get(i).with(keys.get(i).nullSafe() ? Shape.Nulls.SOMETIMES : Shape.Nulls.NEVER));
        }
        packing = integers && !identity ? KeyPacking.of(matchable).orElse(null) : null;
    }

    /// Whether the word is the one key itself.
    boolean isIdentity() {
        return identity;
    }

    /// Whether equal words mean equal keys.
    boolean isExact() {
        return identity || packing != null;
    }

    Word compute(Row row, List<Expr> side) {

        Code matchable = Code.TRUE;
        List<SqlValue> values = new ArrayList<>();
        for (int i = 0; i < side.size(); i++) {
            SqlValue value = row.evaluate(side.get(i));
            if (!keys.get(i).nullSafe()) {
                matchable = matchable.and(value.isNotNull());
            }
            if (!isExact()) {
                value = Conversions.general(row, value);
            } else if (value.shape().form() == Form.WIDE) {
                matchable = matchable.and(
                        value.isNull().or(Code.call(Int128.class, "fitsLong", value.first(), value.second())));
            }
            values.add(value);
            matchable = row.block().let("matchable", matchable);
        }
        if (identity) {
            return new Word(values.getFirst().integer(), matchable);
        }
        return packing == null
                ? new Word(Comparisons.hash(row.block(), values), matchable)
                : new Word(packing.pack(row, values), matchable.and(packing.admits(row, values)));
    }
}
