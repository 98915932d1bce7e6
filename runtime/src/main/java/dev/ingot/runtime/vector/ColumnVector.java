package dev.ingot.runtime.vector;

import org.jspecify.annotations.Nullable;

/// Where one column's values lie for a run of rows.
///
/// @param values the first row's value; with a dictionary, its code, in an integer encoding
/// @param validity Arrow's bitmap, in which a clear bit is a NULL and bit 0 is the first row; 0 when no row is NULL
/// @param bytes what offsets count from, for [Encoding#OFFSETS]; otherwise 0
public record ColumnVector(
        Encoding encoding,
        long values,
        long validity,
        long bytes,
        @Nullable Dictionary dictionary) {
    public ColumnVector(Encoding encoding, long values, long validity) {
        this(encoding, values, validity, 0, null);
    }

    /// The same values from `row` on, which must be a multiple of 8 so that the bitmap starts on a byte.
    public ColumnVector from(int row) {
        return new ColumnVector(
                encoding,
                values + (long) row * encoding.width(),
                validity == 0 ? 0 : validity + (row >>> 3),
                bytes,
                dictionary);
    }

    public boolean isNull(int row) {
        return validity != 0 && !Bitmaps.get(validity, row);
    }
}
