package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.type.DataType;
import java.util.List;
import java.util.function.LongBinaryOperator;

/// Compares two entries of a [Bag], given their addresses.
public sealed interface EntryOrder extends LongBinaryOperator {
    /// As [ValueOrder#sortWords], for an entry.
    int sortWords(long entry);

    /// As [ValueOrder#sortWord], for an entry.
    long sortWord(long entry, int index);

    /// By their keys, which are BIGINTs.
    record ByNumber(int offset) implements EntryOrder {
        @Override
        public long applyAsLong(long left, long right) {
            return Long.compare(BagCells.first(left + offset), BagCells.first(right + offset));
        }

        @Override
        public int sortWords(long entry) {
            return 1;
        }

        @Override
        public long sortWord(long entry, int index) {
            return BagCells.first(entry + offset) ^ Long.MIN_VALUE;
        }

        @Override
        public String toString() {
            return "in order";
        }
    }

    /// By their first cells.
    record ByValue(ValueOrder order, int width) implements EntryOrder {
        ByValue(DataType type) {
            this(new ValueOrder(type), BagCells.width(type));
        }

        @Override
        public long applyAsLong(long left, long right) {
            return order.compare(
                    BagCells.first(left),
                    BagCells.second(left, width),
                    BagCells.first(right),
                    BagCells.second(right, width));
        }

        @Override
        public int sortWords(long entry) {
            return order.sortWords(BagCells.second(entry, width));
        }

        @Override
        public long sortWord(long entry, int index) {
            return order.sortWord(BagCells.first(entry), BagCells.second(entry, width), index);
        }

        @Override
        public String toString() {
            return "each once";
        }
    }

    /// By their keys, which are structs with a field for each sort key.
    record ByFields(int offset, PackedStruct layout, List<ValueOrder> orders, List<SortKey> keys)
            implements EntryOrder {
        ByFields(int offset, List<DataType> types, List<SortKey> keys) {
            this(
                    offset,
                    new PackedStruct(types),
                    types.stream().map(ValueOrder::new).toList(),
                    keys);
        }

        @Override
        public long applyAsLong(long left, long right) {
            int order = 0;
            for (int field = 0; order == 0 && field < keys.size(); field++) {
                order = compare(BagCells.first(left + offset), BagCells.first(right + offset), field);
            }
            return order;
        }

        @Override
        public int sortWords(long entry) {
            long struct = BagCells.first(entry + offset);
            ValueOrder order = orders.getFirst();
            return PackedStruct.isNull(struct, 0)
                    ? 0
                    : order.sortWords(Words.secondOfField(struct, layout.offset(0), order.width()));
        }

        /// Only the first field has words.
        @Override
        public long sortWord(long entry, int index) {
            long struct = BagCells.first(entry + offset);
            SortKey key = keys.getFirst();
            if (PackedStruct.isNull(struct, 0)) {
                return key.nullsFirst() ? 0 : -1;
            }
            ValueOrder order = orders.getFirst();
            long word = order.sortWord(
                    Words.firstOfField(struct, layout.offset(0), order.width()),
                    Words.secondOfField(struct, layout.offset(0), order.width()),
                    index);
            return key.ascending() ? word : ~word;
        }

        private int compare(long left, long right, int field) {
            SortKey key = keys.get(field);
            int nulls = Boolean.compare(PackedStruct.isNull(left, field), PackedStruct.isNull(right, field));
            if (nulls != 0 || PackedStruct.isNull(left, field)) {
                return key.nullsFirst() ? -nulls : nulls;
            }
            ValueOrder order = orders.get(field);
            int slot = layout.offset(field);
            int ascending = order.compare(
                    Words.firstOfField(left, slot, order.width()),
                    Words.secondOfField(left, slot, order.width()),
                    Words.firstOfField(right, slot, order.width()),
                    Words.secondOfField(right, slot, order.width()));
            return key.ascending() ? ascending : -Integer.signum(ascending);
        }

        @Override
        public String toString() {
            return layout.types() + " " + keys;
        }
    }
}
