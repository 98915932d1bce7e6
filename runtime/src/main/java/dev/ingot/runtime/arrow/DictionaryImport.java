package dev.ingot.runtime.arrow;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.SortedStrings;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Validity;
import dev.ingot.runtime.vector.Views;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Reads dictionary-encoded strings. A caller's dictionary may be in any order and hold repeats and NULLs, so a small
/// one is sorted, as views of its bytes, and codes are translated a batch at a time. A large one gives plain strings.
final class DictionaryImport implements ColumnImport {
    private static final int MOST_SORTED_ENTRIES = 1 << 16;

    private final ArrowType.Int indexType;
    private final DataType type;
    private final Allocator owner;
    private final int size;
    private final long entryValidity;
    private final CheckedVector.StringAccess entries;
    private final @Nullable Dictionary sorted;

    /// For each of the caller's entries, its code in [#sorted].
    private final int[] codes;

    DictionaryImport(Field field, DictionaryProvider dictionaries, Loan loan, Allocator owner) {
        long id = field.getDictionary().getId();
        var dictionary = dictionaries.lookup(id);
        if (dictionary == null) {
            throw CheckedVector.invalid(field.getName(), "refers to dictionary " + id + ", which was not given");
        }
        FieldVector vector = dictionary.getVector();
        this.type = ArrowTypes.toSql(vector.getField());
        if (type.carrier() != Carrier.BYTES) {
            throw QueryException.unsupported(
                    "the dictionary of " + type.sql() + " values of the Arrow column \"" + field.getName() + "\"");
        }
        if (!(field.getType() instanceof ArrowType.Int integer)) {
            throw CheckedVector.invalid(field.getName(), "has a dictionary, but its codes are " + field.getType());
        }
        CheckedVector checked = new CheckedVector(field.getName(), vector, vector.getValueCount(), loan);
        this.indexType = integer;
        this.owner = owner;
        this.size = checked.rows();
        this.entryValidity = checked.validity();
        this.entries = checked.strings(entryValidity);
        this.codes = new int[size <= MOST_SORTED_ENTRIES ? size : 0];
        this.sorted = sort();
    }

    private @Nullable Dictionary sort() {
        int[] present = IntStream.range(0, codes.length)
                .filter(entry -> !isNullEntry(entry))
                .toArray();
        if (present.length == 0) {
            return null;
        }
        SortedStrings strings = new SortedStrings();
        for (int entry : present) {
            strings.add(entries.address().applyAsLong(entry), entries.length().applyAsInt(entry));
        }
        Dictionary dictionary =
                strings.toDictionary(owner.allocate((long) strings.size() * Views.BYTES), (address, _) -> address);
        for (int entry : present) {
            codes[entry] = dictionary.find(
                    entries.address().applyAsLong(entry), entries.length().applyAsInt(entry));
        }
        return dictionary;
    }

    private boolean isNullEntry(int entry) {
        return entryValidity != 0 && !Bitmaps.get(entryValidity, entry);
    }

    @Override
    public ColumnFormat layout() {
        return sorted == null
                ? ColumnFormat.plain(type)
                : new ColumnFormat(type, SortedStrings.codeEncoding(sorted.size()), sorted, Guarantees.NONE);
    }

    @Override
    public StoredColumn adopt(CheckedVector vector) {
        int width = indexType.getBitWidth() / Byte.SIZE;
        long mask = indexType.getIsSigned() ? -1 : -1L >>> -indexType.getBitWidth();
        long indexes = vector.values(width);
        long validity = check(vector, row -> Integers.get(indexes, width, row) & mask);
        if (sorted != null) {
            return Expanded.integers(
                    layout().encoding(),
                    validity,
                    sorted,
                    row -> codes[(int) (Integers.get(indexes, width, row) & mask)]);
        }
        IntUnaryOperator entry = row -> (int) (Integers.get(indexes, width, row) & mask);
        return Expanded.views(
                new CheckedVector.StringAccess(
                        row -> entries.address().applyAsLong(entry.applyAsInt(row)),
                        row -> entries.length().applyAsInt(entry.applyAsInt(row))),
                validity);
    }

    /// Checks that each code names an entry, and returns a validity in which rows that name a NULL are NULL too.
    private long check(CheckedVector vector, IntToLongFunction index) {
        long validity = vector.validity();
        long combined = validity;
        if (entryValidity != 0) {
            long bytes = Bitmaps.bytesFor(vector.rows());
            combined = owner.allocate(bytes);
            Memory.fill(combined, bytes, (byte) -1);
            Validity.markNulls(validity, vector.rows(), combined, 0);
        }
        for (int row = 0; row < vector.rows(); row++) {
            if (validity == 0 || Bitmaps.get(validity, row)) {
                long entry = index.applyAsLong(row);
                if (entry < 0 || entry >= size) {
                    throw vector.invalid("has the code " + entry + " in row " + row + ", but its dictionary has " + size
                            + " entries");
                }
                if (isNullEntry((int) entry)) {
                    Bitmaps.clear(combined, row);
                }
            }
        }
        return combined;
    }
}
