package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;

/// Builds an array in generated code: in place if its elements have a fixed width, and otherwise on the writer's stack.
sealed interface ArrayCollector {
    /// Starts an array to which `most` values will be offered.
    static ArrayCollector start(Row row, DataType element, Code most) {
        Shape shape = Shape.of(new NestedType.ArrayType(element));
        Encoding encoding = PackedArray.encoding(element);
        return encoding == Encoding.OFFSETS
                ? new Stacked(shape, Parts.mark(row))
                : new InPlace(row, shape, encoding.width(), most);
    }

    /// Adds a value if `kept` holds.
    void offer(Row row, SqlValue value, Code kept);

    SqlValue finish(Row row);

    record Stacked(Shape shape, Code mark) implements ArrayCollector {
        @Override
        public void offer(Row row, SqlValue value, Code kept) {
            Parts.push(row.when(kept), value);
        }

        @Override
        public SqlValue finish(Row row) {
            return Parts.result(
                    row,
                    shape,
                    Code.call(Results.class, "array", row.context(), mark, Parts.encoding(row, Encoding.OFFSETS)));
        }
    }

    final class InPlace implements ArrayCollector {
        private final Shape shape;
        private final int width;
        private final Code array;
        private final Code slots;
        private final Variable count;
        private boolean mayDrop;

        private InPlace(Row row, Shape shape, int width, Code most) {
            this.shape = shape;
            this.width = width;
            Code arena = row.invariant("arena", row.context().invoke("arena"));
            array = row.block().let("array", Code.call(SlotArrays.class, "start", arena, most, Code.ofInt(width)));
            slots = row.block().let("slots", array.plus(Code.call(PackedArray.class, "slotsOffset", most)));
            count = row.block().declare("filled", Code.ofInt(0));
        }

        /// A value that is dropped is written too, for the next to overwrite, which spares a branch that is hard to
        /// predict.
        @Override
        public void offer(Row row, SqlValue value, Code kept) {
            mayDrop |= !kept.equals(Code.TRUE);
            Code keeps = row.block().let("kept", kept);
            Code slot = row.block().let("slot", slots.element(count, width));
            put(row, slot, Parts.words(row, value));
            if (!value.isNull().equals(Code.FALSE)) {
                Row absent = row.when(value.isNull().andThen(keeps));
                put(absent, slot, List.of(Code.ofLong(0), Code.ofLong(0)));
                absent.block().run(Code.call(SlotArrays.class, "setNull", array, count));
            }
            row.block().assign(count, count.plus(keeps.choose(Code.ofInt(1), Code.ofInt(0))));
        }

        private void put(Row row, Code slot, List<Code> words) {
            Encoding first = switch (width) {
                case Byte.BYTES -> Encoding.INT8;
                case Short.BYTES -> Encoding.INT16;
                case Integer.BYTES -> Encoding.INT32;
                default -> Encoding.INT64;
            };
            Storage.put(row.block(), first, slot, words.getFirst());
            if (width > Long.BYTES) {
                Storage.putWord(row.block(), slot.plus(Long.BYTES), words.getLast());
            }
        }

        @Override
        public SqlValue finish(Row row) {
            return new SqlValue(
                            shape,
                            Code.FALSE,
                            mayDrop ? Code.call(SlotArrays.class, "shorten", array, count) : array,
                            Code.call(SlotArrays.class, "length", count, Code.ofInt(width)))
                    .let(row.block(), "array");
        }
    }
}
