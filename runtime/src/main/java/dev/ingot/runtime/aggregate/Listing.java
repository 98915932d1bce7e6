package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finishes a [Bag] as its values in some order: in an array, or joined into one string.
///
/// @param type that of the values in the bag
public record Listing(DataType type, Bag bag, EntryOrder order) {

    /// In the order of BIGINT keys.
    public static Listing ofSequence(DataType type) {
        return new Listing(type, Bag.of(type, Primitive.BIGINT), new EntryOrder.ByNumber(BagCells.width(type)));
    }

    /// In ascending order, each value once.
    public static Listing ofSet(DataType type) {
        return new Listing(type, Bag.of(type, null), new EntryOrder.ByValue(type));
    }

    /// In the order of keys that are structs.
    public static Listing ofSorted(DataType type, List<DataType> fields, List<SortKey> keys) {
        return new Listing(
                type, Bag.of(type, Primitive.BINARY), new EntryOrder.ByFields(BagCells.width(type), fields, keys));
    }

    /// Finishes as an array.
    ///
    /// @param unwraps whether each value is a struct around the element, which may then be NULL
    public ScalarFunction toArray(boolean unwraps) {
        Elements elements = Elements.of(type, unwraps);
        return Finishers.bind(new NestedType.ArrayType(elements.type), Listing.class, "array", this, elements);
    }

    public ScalarFunction toText(Bytes delimiter) {
        return Finishers.bind(type, Listing.class, "join", this, delimiter.toArray());
    }

    /// How values become the elements of an array.
    public record Elements(
            DataType type, Encoding encoding, @Nullable PackedStruct wrapper) {
        static Elements of(DataType values, boolean unwraps) {
            DataType type = unwraps ? ((NestedType) values).children().getFirst() : values;
            return new Elements(type, PackedArray.encoding(type), unwraps ? new PackedStruct(List.of(type)) : null);
        }

        void push(NestedWriter writer, long first, long second) {
            if (wrapper == null) {
                writer.pushWords(first, second, false);
            } else {
                writer.pushField(first, wrapper, 0);
            }
        }

        @Override
        public String toString() {
            return wrapper == null ? "values" : "fields";
        }
    }

    public static long array(FunctionContext context, long state, int length, Listing listing, Elements elements) {
        long sorted = listing.sort(context.arena(), state);
        long count = listing.order instanceof EntryOrder.ByValue
                ? listing.dropRepeats(sorted, Bag.size(state))
                : Bag.size(state);
        NestedWriter writer = context.nested();
        int width = elements.encoding.width();
        if (elements.wrapper == null && elements.encoding != Encoding.OFFSETS && width <= Long.BYTES) {
            NestedWriter.checkCount(count);
            long slots = writer.pushFullArray((int) count, width);
            for (int index = 0; index < count; index++) {
                Integers.put(slots, width, index, BagCells.first(WordRuns.get(sorted, index)));
            }
            return Results.top(context);
        }
        int mark = writer.height();
        for (long index = 0; index < count; index++) {
            long entry = WordRuns.get(sorted, index);
            elements.push(writer, BagCells.first(entry), BagCells.second(entry, listing.bag.valueBytes()));
        }
        writer.endArray(mark, elements.encoding);
        return Results.top(context);
    }

    public static long join(FunctionContext context, long state, int length, Listing listing, byte[] delimiter) {
        long sorted = listing.sort(context.arena(), state);
        long count = Bag.size(state);
        int width = listing.bag.valueBytes();
        long bytes = (count - 1) * delimiter.length;
        for (long index = 0; index < count; index++) {
            bytes += BagCells.second(WordRuns.get(sorted, index), width);
        }
        if (bytes > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "the joined string would be larger than 2 GB");
        }
        long between = context.arena().copyOf(delimiter);
        long text = context.arena().allocate(bytes);
        for (long index = 0, end = text; index < count; index++) {
            if (index > 0) {
                Strings.copy(between, end, delimiter.length);
                end += delimiter.length;
            }
            long entry = WordRuns.get(sorted, index);
            Strings.copy(BagCells.first(entry), end, (int) BagCells.second(entry, width));
            end += BagCells.second(entry, width);
        }
        context.isNull = false;
        context.length = (int) bytes;
        return text;
    }

    /// Closes up the addresses of the different values, and gives their number.
    private long dropRepeats(long sorted, long count) {
        long kept = Math.min(1, count);
        for (long index = 1; index < count; index++) {
            long entry = WordRuns.get(sorted, index);
            if (order.applyAsLong(WordRuns.get(sorted, kept - 1), entry) != 0) {
                WordRuns.put(sorted, kept++, entry);
            }
        }
        return kept;
    }

    private long sort(Arena arena, long state) {
        long entries = bag.flatten(arena, state);
        return order instanceof EntryOrder.ByNumber byNumber
                ? EntrySort.addressesByNumber(arena, entries, Bag.size(state), bag.width(), byNumber)
                : EntrySort.addresses(arena, entries, Bag.size(state), bag.width(), order);
    }

    @Override
    public String toString() {
        return order.toString();
    }
}
