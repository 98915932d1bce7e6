package dev.ingot.formats.parquet;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.vector.Views;

/// Converts decimals that are stored as bytes, of any length, into integers of 64 or 128 bits.
final class BigEndianDecimals {
    private static final int WIDE_BYTES = 16;

    private BigEndianDecimals() {}

    /// @param stored the values, or their views if they vary in length
    static void convert(FileColumn.Leaf column, long stored, int count, long values) {
        DecimalType type = (DecimalType) column.type();
        boolean wide = type.carrier() == Carrier.WIDE;
        int fixed = column.length();
        for (long i = 0; i < count; i++) {
            long address = fixed > 0 ? stored + i * fixed : Views.address(stored + i * Views.BYTES);
            int length = fixed > 0 ? fixed : Views.length(stored + i * Views.BYTES);
            long low = signed(address + Math.max(0, length - Long.BYTES), Math.min(length, Long.BYTES));
            long high = length <= Long.BYTES
                    ? low >> 63
                    : signed(address + Math.max(0, length - WIDE_BYTES), Math.min(length - Long.BYTES, Long.BYTES));
            boolean fits = Int128.fits(low, high, type.precision());
            for (int extra = 0; extra < length - WIDE_BYTES; extra++) {
                fits &= Memory.getByte(address + extra) == high >> 63;
            }
            if (!fits) {
                throw Conversion.tooLarge(type);
            }
            if (wide) {
                Memory.putLong(values + i * WIDE_BYTES, low);
                Memory.putLong(values + i * WIDE_BYTES + Long.BYTES, high);
            } else {
                Memory.putLong(values + i * Long.BYTES, low);
            }
        }
    }

    private static long signed(long address, int length) {
        return length == 0 ? 0 : Long.reverseBytes(Memory.getLong(address)) >> (Long.SIZE - length * Byte.SIZE);
    }
}
