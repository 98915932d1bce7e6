package dev.ingot.runtime.arrow;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Validity;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// One of a caller's vectors. Each method checks a buffer against the rows that will be read, retains it, and only
/// then gives out its address.
///
/// @param column the name to blame
record CheckedVector(String column, FieldVector vector, int rows, Loan loan) {
    private static final int VIEW_BYTES = 16;
    private static final int LONGEST_INLINE_VIEW = 12;

    /// Where the bytes of each string that is not NULL lie.
    record StringAccess(IntToLongFunction address, IntUnaryOperator length) {}

    CheckedVector {
        if (vector.getValueCount() < rows) {
            throw invalid(column, "has " + vector.getValueCount() + " values where " + rows + " are needed");
        }
    }

    /// The bitmap, or 0 if no row is NULL.
    long validity() {
        long bitmap = borrow(vector.getValidityBuffer(), Bitmaps.bytesFor(rows), "validity");
        return Validity.count(bitmap, rows) == rows ? 0 : bitmap;
    }

    long bits() {
        return borrow(vector.getDataBuffer(), Bitmaps.bytesFor(rows), "data");
    }

    long values(int width) {
        return borrow(vector.getDataBuffer(), (long) rows * width, "data");
    }

    /// Values that all have the digits that their type promises, on which the checks for overflow rely.
    long decimals(DecimalType type, long validity) {
        int width = Encoding.INT128.width();
        ColumnVector decimals = new ColumnVector(Encoding.INT128, values(width), validity);
        for (int row = 0; row < rows; row++) {
            long address = decimals.values() + (long) row * width;
            if (!decimals.isNull(row)
                    && !Int128.fits(Memory.getLong(address), Memory.getLong(address + Long.BYTES), type.precision())) {
                throw invalid("has a value with too many digits for " + type.sql() + " in row " + row);
            }
        }
        return decimals.values();
    }

    /// Offsets of `width` bytes that never fall and stay from 0 to `limit`.
    long offsets(int width, long limit) {
        if (rows == 0) {
            return 0;
        }
        long offsets = borrow(vector.getOffsetBuffer(), (rows + 1L) * width, "offset");
        long previous = 0;
        for (int row = 0; row <= rows; row++) {
            long offset = Integers.get(offsets, width, row);
            if (offset < previous || offset > limit) {
                throw invalid("has the offset " + offset + " at row " + row + ", outside " + previous + " to " + limit);
            }
            previous = offset;
        }
        return offsets;
    }

    /// The bytes that [#offsets] count from, which may go up to [#byteLimit()].
    long bytes() {
        return loan.borrow(vector.getDataBuffer(), byteLimit());
    }

    long byteLimit() {
        return vector.getDataBuffer().capacity();
    }

    /// Strings in any of Arrow's three layouts.
    StringAccess strings(long validity) {
        return switch (vector.getField().getType()) {
            case ArrowType.Utf8View _, ArrowType.BinaryView _ -> viewStrings(validity);
            case ArrowType.LargeUtf8 _, ArrowType.LargeBinary _ -> offsetStrings(Long.BYTES);
            default -> offsetStrings(Integer.BYTES);
        };
    }

    private StringAccess offsetStrings(int width) {
        long offsets = offsets(width, byteLimit());
        long bytes = bytes();
        for (int row = 0; row < rows; row++) {
            if (Integers.get(offsets, width, row + 1) - Integers.get(offsets, width, row) > Integer.MAX_VALUE) {
                throw invalid("has a string of more than 2 GB in row " + row);
            }
        }
        return new StringAccess(row -> bytes + Integers.get(offsets, width, row), row ->
                (int) (Integers.get(offsets, width, row + 1) - Integers.get(offsets, width, row)));
    }

    /// An Arrow view is four 32-bit words: the length, and then either the string or its prefix, buffer and offset.
    private StringAccess viewStrings(long validity) {
        long views = values(VIEW_BYTES);
        List<ArrowBuf> buffers = ((BaseVariableWidthViewVector) vector).getDataBuffers();
        long[] starts = buffers.stream()
                .mapToLong(buffer -> loan.borrow(buffer, buffer.capacity()))
                .toArray();
        for (int row = 0; row < rows; row++) {
            int length = viewWord(views, row, 0);
            int buffer = viewWord(views, row, 2);
            long offset = viewWord(views, row, 3);
            boolean sound = length <= LONGEST_INLINE_VIEW
                    ? length >= 0
                    : buffer >= 0
                            && buffer < starts.length
                            && offset >= 0
                            && offset + length <= buffers.get(buffer).capacity();
            if (!sound && (validity == 0 || Bitmaps.get(validity, row))) {
                throw invalid("has a view outside its buffers in row " + row);
            }
        }
        return new StringAccess(
                row -> viewWord(views, row, 0) <= LONGEST_INLINE_VIEW
                        ? views + (long) row * VIEW_BYTES + Integer.BYTES
                        : starts[viewWord(views, row, 2)] + viewWord(views, row, 3),
                row -> viewWord(views, row, 0));
    }

    private static int viewWord(long views, int row, int word) {
        return Memory.getInt(views + (long) row * VIEW_BYTES + (long) word * Integer.BYTES);
    }

    private long borrow(ArrowBuf buffer, long bytes, String kind) {
        if (buffer.capacity() < bytes) {
            throw invalid(
                    "has a " + kind + " buffer of " + buffer.capacity() + " bytes where " + bytes + " are needed");
        }
        return loan.borrow(buffer, bytes);
    }

    QueryException invalid(String fault) {
        return invalid(column, fault);
    }

    static QueryException invalid(String column, String fault) {
        return new QueryException(SqlState.INVALID_ARGUMENT, "the Arrow column \"" + column + "\" " + fault);
    }
}
