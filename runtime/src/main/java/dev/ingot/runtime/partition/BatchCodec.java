package dev.ingot.runtime.partition;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;

/// Writes a batch as one run of bytes with no address inside, and reads that where it lies.
///
/// ```
/// batch:  | length: 8 | rows: 8 | column | column | ...
/// column: | encoding and flags: 8 | validity, if a row is NULL | values or offsets | bytes of strings |
/// ```
///
/// Each part is padded to 8 bytes. Integers take the narrowest width that holds those of the batch. Codes are kept
/// only for a dictionary that the formats name, so with plain formats the bytes mean the same in any process.
public final class BatchCodec {
    public static final int HEADER_BYTES = 16;

    private static final List<Encoding> ENCODINGS = List.of(Encoding.values());
    private static final int ENCODING_MASK = 0xFF;
    private static final int HAS_NULLS = 1 << 8;
    private static final int CODED = 1 << 9;

    private final List<ColumnFormat> formats;
    private final List<ColumnExtent> extents = new ArrayList<>();

    public BatchCodec(List<ColumnFormat> formats) {
        this.formats = formats;
        formats.forEach(_ -> extents.add(new ColumnExtent()));
    }

    /// The length of the encoded batch at `address`.
    public static long length(long address) {
        return Memory.getLong(address);
    }

    public static int rows(long address) {
        return Memory.getInt(address + Long.BYTES);
    }

    /// The room that [#encode] needs for a batch.
    public long maxBytes(Batch batch) {
        int rows = batch.rows();
        long bytes = HEADER_BYTES;
        for (int column = 0; column < formats.size(); column++) {
            ColumnVector vector = batch.columns().get(column);
            bytes += Long.BYTES + padded(Bitmaps.bytesFor(rows));
            if (isText(column, vector)) {
                bytes += padded(offsetBytes(rows)) + padded(textBytes(vector, rows));
            } else {
                Dictionary dictionary = isCoded(column, vector) ? null : vector.dictionary();
                ColumnVector values = dictionary == null ? vector : dictionary.entries();
                bytes += padded((long) rows * values.encoding().width());
            }
        }
        return bytes;
    }

    /// Writes a batch whose vectors are in any encodings, and returns its length, a multiple of 8.
    public long encode(Batch batch, long target) {
        long next = target + HEADER_BYTES;
        for (int column = 0; column < formats.size(); column++) {
            next = encode(column, batch.columns().get(column), batch.rows(), next);
        }
        Memory.putLong(target, next - target);
        Memory.putLong(target + Long.BYTES, batch.rows());
        return next - target;
    }

    /// The batch at `address`, whose vectors point into those bytes and need not be in the formats' encodings.
    public Batch decode(long address) {
        int rows = rows(address);
        List<ColumnVector> columns = new ArrayList<>(formats.size());
        long next = address + HEADER_BYTES;
        for (ColumnFormat format : formats) {
            int flags = Memory.getInt(next);
            Encoding encoding = ENCODINGS.get(flags & ENCODING_MASK);
            long validity = (flags & HAS_NULLS) == 0 ? 0 : next + Long.BYTES;
            long values = next + Long.BYTES + (validity == 0 ? 0 : padded(Bitmaps.bytesFor(rows)));
            long bytes = encoding == Encoding.OFFSETS ? values + padded(offsetBytes(rows)) : 0;
            next = bytes == 0
                    ? values + padded((long) rows * encoding.width())
                    : bytes + padded(Memory.getInt(values + 4L * rows));
            columns.add(new ColumnVector(
                    encoding, values, validity, bytes, (flags & CODED) == 0 ? null : format.dictionary()));
        }
        return new Batch(rows, columns);
    }

    /// What has been seen of a column in all the batches written so far.
    public ColumnExtent extent(int column) {
        return extents.get(column);
    }

    private long encode(int column, ColumnVector vector, int rows, long start) {
        boolean nulls = hasNulls(vector, rows);
        boolean coded = isCoded(column, vector);
        long values = start + Long.BYTES;
        if (nulls) {
            extent(column).addNull();
            Memory.copy(vector.validity(), values, Bitmaps.bytesFor(rows));
            values = pad(values, Bitmaps.bytesFor(rows));
        }
        Encoding encoding;
        long end;
        if (isText(column, vector)) {
            encoding = Encoding.OFFSETS;
            long bytes = pad(values, offsetBytes(rows));
            end = pad(bytes, concatenate(vector, rows, values, bytes));
        } else {
            Dictionary dictionary = coded ? null : vector.dictionary();
            ColumnVector plain = dictionary == null ? vector : lookUp(vector, dictionary.entries(), rows, values);
            encoding = formats.get(column).type().isFloating()
                    ? plain.encoding()
                    : measure(plain, nulls, rows, extent(column));
            if (encoding == plain.encoding()) {
                Memory.copy(plain.values(), values, (long) rows * encoding.width());
            } else {
                Integers.convert(plain.values(), plain.encoding().width(), rows, values, encoding.width());
            }
            end = pad(values, (long) rows * encoding.width());
        }
        Memory.putLong(start, ENCODINGS.indexOf(encoding) | (nulls ? HAS_NULLS : 0) | (coded ? CODED : 0));
        return end;
    }

    private boolean isCoded(int column, ColumnVector vector) {
        return vector.dictionary() != null
                && vector.dictionary() == formats.get(column).dictionary();
    }

    private boolean isText(int column, ColumnVector vector) {
        return formats.get(column).type().carrier() == Carrier.BYTES && !isCoded(column, vector);
    }

    private static boolean hasNulls(ColumnVector vector, int rows) {
        if (vector.validity() == 0) {
            return false;
        }
        int all = -1;
        for (int at = 0; at < rows >>> 3; at++) {
            all &= Memory.getByte(vector.validity() + at);
        }
        boolean nulls = all != -1;
        for (int row = rows & -Byte.SIZE; row < rows; row++) {
            nulls |= vector.isNull(row);
        }
        return nulls;
    }

    /// Adds the integers to `extent`, and returns the narrowest encoding that holds them.
    private static Encoding measure(ColumnVector vector, boolean nulls, int rows, ColumnExtent extent) {
        long values = vector.values();
        int width = vector.encoding().width();
        if (vector.encoding() == Encoding.INT128 && !fitLongs(vector, rows)) {
            extent.addWide();
            return Encoding.INT128;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            if (!nulls || Bitmaps.get(vector.validity(), row)) {
                long value = Integers.get(values, width, row);
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        if (min > max) {
            return Encoding.INT8;
        }
        Range range = new Range(min, max);
        extent.add(range);
        return Encoding.narrowest(range);
    }

    private static boolean fitLongs(ColumnVector wide, int rows) {
        for (int row = 0; row < rows; row++) {
            long value = wide.values() + (long) row * Encoding.INT128.width();
            if (Memory.getLong(value + Long.BYTES) != Memory.getLong(value) >> 63 && !wide.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    /// Writes the numbers that a vector's codes stand for.
    private static ColumnVector lookUp(ColumnVector codes, ColumnVector entries, int rows, long target) {
        int width = entries.encoding().width();
        for (int row = 0; row < rows; row++) {
            if (!codes.isNull(row)) {
                Strings.copy(entries.values() + Integers.get(codes, row) * width, target + (long) row * width, width);
            }
        }
        return new ColumnVector(entries.encoding(), target, codes.validity());
    }

    /// Lays strings end to end, and returns their total length.
    private static int concatenate(ColumnVector vector, int rows, long offsets, long bytes) {
        if (isEndToEnd(vector)) {
            int first = Memory.getInt(vector.values());
            for (int row = 0; row <= rows; row++) {
                Memory.putInt(offsets + 4L * row, Memory.getInt(vector.values() + 4L * row) - first);
            }
            int total = Memory.getInt(offsets + 4L * rows);
            if (total > 0) {
                Memory.copy(vector.bytes() + first, bytes, total);
            }
            return total;
        }
        Memory.putInt(offsets, 0);
        return Texts.append(vector, Selections.IDENTITY, rows, offsets, bytes);
    }

    private static long textBytes(ColumnVector vector, int rows) {
        long total = isEndToEnd(vector)
                ? Memory.getInt(vector.values() + 4L * rows) - Memory.getInt(vector.values())
                : Texts.length(vector, Selections.IDENTITY, rows);
        Encoding.checkOffsetsReach(total);
        return total;
    }

    private static boolean isEndToEnd(ColumnVector vector) {
        return vector.encoding() == Encoding.OFFSETS && vector.validity() == 0;
    }

    private static long offsetBytes(int rows) {
        return (rows + 1L) * Integer.BYTES;
    }

    private static long padded(long bytes) {
        return BitUtil.align(bytes, Long.BYTES);
    }

    /// Clears the padding of a part, and returns where the next one starts.
    private static long pad(long start, long bytes) {
        for (long at = bytes; at < padded(bytes); at++) {
            Memory.putByte(start + at, (byte) 0);
        }
        return start + padded(bytes);
    }
}
