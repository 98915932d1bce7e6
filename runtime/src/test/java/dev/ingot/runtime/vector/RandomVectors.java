package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/// Lays values out in vectors as awkwardly as the contracts allow: in any encoding, in blocks of the exact size, and
/// with rubbish under NULLs and rows that were not asked for. Values are `Long`, `Double`, [Bytes] or null.
public record RandomVectors(SplittableRandom random, Allocator allocator) {
    /// Any layout that suits the type.
    public ColumnVector any(DataType type, List<?> values, IntPredicate wanted) {
        if (random.nextInt(3) > 0) {
            return plain(encodingFor(type, values), values, wanted);
        }
        List<Object> entries = new ArrayList<>(new LinkedHashSet<>(values));
        entries.remove(null);
        Collections.shuffle(entries, random);
        return coded(dictionary(type, entries, false), entries, values, wanted);
    }

    public Dictionary dictionary(DataType type, List<?> entries, boolean sorted) {
        ColumnVector vector = plain(encodingFor(type, entries), entries, row -> true);
        return new Dictionary(
                new ColumnVector(vector.encoding(), vector.values(), 0, vector.bytes(), null), entries.size(), sorted);
    }

    public ColumnVector coded(Dictionary dictionary, List<?> entries, List<?> values, IntPredicate wanted) {
        Map<Object, Long> codeOf = new HashMap<>();
        entries.forEach(entry -> codeOf.put(entry, (long) codeOf.size()));
        List<Long> codes = values.stream().map(codeOf::get).toList();
        ColumnVector vector = plain(encodingFor(Primitive.INT, codes), codes, wanted);
        return new ColumnVector(vector.encoding(), vector.values(), vector.validity(), 0, dictionary);
    }

    public ColumnVector plain(Encoding encoding, List<?> values, IntPredicate wanted) {
        int rows = values.size();
        long buffer = rubbish((rows + (encoding == Encoding.OFFSETS ? 1L : 0L)) * encoding.width());
        long validity = validity(values, wanted);
        if (encoding == Encoding.OFFSETS || encoding == Encoding.VIEWS) {
            long bytes = strings(encoding, values, wanted, buffer);
            return new ColumnVector(encoding, buffer, validity, encoding == Encoding.OFFSETS ? bytes : 0, null);
        }
        for (int row = 0; row < rows; row++) {
            long address = buffer + (long) row * encoding.width();
            switch (wanted.test(row) ? values.get(row) : null) {
                case Long value -> Integers.put(buffer, encoding.width(), row, value);
                case Double value when encoding == Encoding.FLOAT32 -> Memory.putFloat(address, value.floatValue());
                case Double value -> Memory.putDouble(address, value);
                case null, default -> {}
            }
        }
        return new ColumnVector(encoding, buffer, validity);
    }

    public long selection(List<Integer> rows) {
        long selection = allocator.allocate(4L * rows.size());
        for (int i = 0; i < rows.size(); i++) {
            Selections.put(selection, i, rows.get(i));
        }
        return selection;
    }

    public long copyOf(byte[] bytes) {
        long address = allocator.allocate(bytes.length);
        Memory.putBytes(address, bytes, 0, bytes.length);
        return address;
    }

    public long rubbish(long bytes) {
        byte[] rubbish = new byte[(int) bytes];
        random.nextBytes(rubbish);
        return copyOf(rubbish);
    }

    /// The value of a row, as these vectors take it.
    public static Object read(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        if (vector.dictionary() != null) {
            return read(vector.dictionary().entries(), (int) Integers.get(vector, row));
        }
        long address = vector.values() + (long) row * vector.encoding().width();
        return switch (vector.encoding()) {
            case FLOAT32 -> (double) Memory.getFloat(address);
            case FLOAT64 -> Memory.getDouble(address);
            case OFFSETS, VIEWS ->
                new Bytes(Memory.getBytes(Strings.address(vector, row), Strings.length(vector, row)));
            case INT128 ->
                BigInteger.valueOf(Memory.getLong(address + 8))
                        .shiftLeft(64)
                        .add(new BigInteger(Long.toUnsignedString(Memory.getLong(address))))
                        .longValueExact();
            default -> Integers.get(vector, row);
        };
    }

    Encoding encodingFor(DataType type, List<?> values) {
        if (type.carrier() == Carrier.BYTES) {
            return random.nextBoolean() ? Encoding.OFFSETS : Encoding.VIEWS;
        }
        if (type.isFloating()) {
            return Encoding.plain(type);
        }
        Range range = new Range(0, 0);
        for (Object value : values) {
            range = value instanceof Long number ? range.span(new Range(number, number)) : range;
        }
        List<Encoding> widths = List.of(Encoding.INT8, Encoding.INT16, Encoding.INT32, Encoding.INT64, Encoding.INT128);
        Encoding widest = type instanceof DecimalType ? Encoding.INT128 : Encoding.plain(type);
        return widths.get(random.nextInt(widths.indexOf(Encoding.narrowest(range)), widths.indexOf(widest) + 1));
    }

    private long validity(List<?> values, IntPredicate wanted) {
        if (values.stream().allMatch(Objects::nonNull) && random.nextInt(4) > 0) {
            return 0;
        }
        long validity = rubbish(Bitmaps.bytesFor(values.size()));
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) == null) {
                Bitmaps.clear(validity, row);
            } else if (wanted.test(row)) {
                Bitmaps.set(validity, row);
            }
        }
        return validity;
    }

    /// Views lie end to end, as far apart as in a Parquet page, or further, and some lie elsewhere altogether.
    private long strings(Encoding encoding, List<?> values, IntPredicate wanted, long buffer) {
        int gap = encoding == Encoding.VIEWS ? 4 * random.nextInt(3) : 0;
        int size = values.stream()
                .mapToInt(value -> value instanceof Bytes string ? gap + string.length() : 0)
                .sum();
        long bytes = rubbish(size);
        int end = 0;
        for (int row = 0; row < values.size(); row++) {
            if (encoding == Encoding.OFFSETS) {
                Memory.putInt(buffer + 4L * row, end);
            }
            if (values.get(row) instanceof Bytes string) {
                end += gap;
                Memory.putBytes(bytes + end, string.toArray(), 0, string.length());
                if (encoding == Encoding.VIEWS && wanted.test(row)) {
                    long address = random.nextInt(50) == 0 ? copyOf(string.toArray()) : bytes + end;
                    Views.put(buffer + 16L * row, address, string.length());
                }
                end += string.length();
            }
        }
        if (encoding == Encoding.OFFSETS) {
            Memory.putInt(buffer + 4L * values.size(), end);
        }
        return bytes;
    }
}
