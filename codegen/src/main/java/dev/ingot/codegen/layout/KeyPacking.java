package dev.ingot.codegen.layout;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/// Keys packed side by side into one key word, each as its distance from the least value of its range, with 0 for
/// NULL. Equal words then mean equal keys, and the keys need not be stored.
public final class KeyPacking {
    private record Part(Shape shape, long step, Range steps, int shift, int bits) {
        long bias() {
            return steps.min() - (shape.nullable() ? 1 : 0);
        }
    }

    private final List<Part> parts;

    private KeyPacking(List<Part> parts) {
        this.parts = parts;
    }

    public static Optional<KeyPacking> of(List<Shape> keys) {
        return of(keys, _ -> 1);
    }

    /// Counts each key in its shape's steps, so only values of those very shapes can be packed.
    public static Optional<KeyPacking> bySteps(List<Shape> keys) {
        return of(keys, Shape::step);
    }

    private static Optional<KeyPacking> of(List<Shape> keys, ToLongFunction<Shape> stepOf) {
        List<Part> parts = new ArrayList<>();
        int shift = 0;
        for (Shape key : keys) {
            long step = stepOf.applyAsLong(key);
            Range steps = new Range(key.range().min() / step, key.range().max() / step);
            long span = steps.max() - steps.min();
            int bits = Long.SIZE - Long.numberOfLeadingZeros(key.nullable() ? span + 1 : span);
            if (!key.form().isRanged() || (key.nullable() && span == -1) || shift + bits > Long.SIZE) {
                return Optional.empty();
            }
            parts.add(new Part(key, step, steps, shift, bits));
            shift += bits;
        }
        return Optional.of(new KeyPacking(parts));
    }

    /// A number that every word is below, or `Long.MAX_VALUE` if there is none.
    public long words() {
        if (parts.isEmpty()) {
            return 1;
        }
        Part last = parts.getLast();
        return last.shift() + last.bits() >= Long.SIZE - 1
                ? Long.MAX_VALUE
                : (last.steps().max() - last.bias() + 1) << last.shift();
    }

    /// The word for keys that are within their ranges.
    public Code pack(Row row, List<SqlValue> keys) {
        Code word = Code.ofLong(0);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.bits() > 0) {
                Code value = keys.get(i).integer();
                Code steps = part.step() == 1 ? value : Operator.DIVIDE.apply(value, Code.ofLong(part.step()));
                Code distance = steps.minus(bias(row, part));
                word = row.block()
                        .let(
                                "word",
                                word.or(keys.get(i)
                                        .isNull()
                                        .choose(Code.ofLong(0), distance)
                                        .shift(Operator.SHIFT_LEFT, part.shift())));
            }
        }
        return word;
    }

    /// Whether each key, unless it is NULL, is within its range.
    public Code admits(Row row, List<SqlValue> keys) {
        Code admitted = Code.TRUE;
        for (int i = 0; i < parts.size(); i++) {
            Range range = parts.get(i).shape().range();
            SqlValue key = keys.get(i);
            if (!range.contains(key.shape().range())) {
                Code within = key.integer()
                        .compare(CompareOp.GREATER_OR_EQUAL, row.parameter("least", range.min()))
                        .and(key.integer().compare(CompareOp.LESS_OR_EQUAL, row.parameter("greatest", range.max())));
                admitted = row.block().let("admitted", admitted.and(key.isNull().or(within)));
            }
        }
        return admitted;
    }

    /// One key, as it is read back from a row's key word.
    public RowValue key(int index, boolean ascending) {
        Part part = parts.get(index);
        Shape shape = ascending ? part.shape() : part.shape().unordered();
        return new RowValue() {
            @Override
            public Shape shape() {
                return shape;
            }

            @Override
            public SqlValue read(Row row, Code address) {
                Code mask = Code.ofLong(part.bits() == Long.SIZE ? -1 : (1L << part.bits()) - 1);
                Code distance = row.block()
                        .let(
                                "distance",
                                Storage.word(address)
                                        .shift(Operator.SHIFT_RIGHT_UNSIGNED, part.shift())
                                        .and(mask));
                Code value = distance.plus(bias(row, part)).times(Code.ofLong(part.step()));
                return new SqlValue(
                        shape,
                        shape.nullable() ? distance.isZero() : Code.FALSE,
                        shape.form() == Form.BOOLEAN ? value.isNotZero() : value);
            }
        };
    }

    private static Code bias(Row row, Part part) {
        return part.bias() == 0 ? Code.ofLong(0) : row.parameter("bias", part.bias());
    }
}
