package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// Reads and writes integers whose width in bytes is known only at run time.
public final class Integers {
    private Integers() {}

    /// The integer or dictionary code that a vector holds for a row.
    public static long get(ColumnVector vector, int row) {
        return get(vector.values(), vector.encoding().width(), row);
    }

    /// Of a 128-bit integer this is the low half, which is all of a decimal of up to 18 digits.
    public static long get(long values, int width, int row) {
        // Tests rather than a switch, because C2 moves tests out of a loop and makes a copy of it for each width.
        if (width >= Integer.BYTES) {
            return width == Integer.BYTES
                    ? Memory.getInt(values + 4L * row)
                    : Memory.getLong(values + (long) row * width);
        }
        return width == Byte.BYTES ? Memory.getByte(values + row) : Memory.getShort(values + 2L * row);
    }

    /// Copies integers into another width that holds them. The usual pairs have loops of their own, which test nothing.
    public static void convert(long values, int width, int rows, long target, int targetWidth) {
        if (width == Long.BYTES && targetWidth < Long.BYTES) {
            narrowLongs(values, rows, target, targetWidth);
        } else if (width < Long.BYTES && targetWidth == Long.BYTES) {
            widenToLongs(values, width, rows, target);
        } else {
            convertAny(values, width, rows, target, targetWidth);
        }
    }

    private static void narrowLongs(long values, int rows, long target, int targetWidth) {
        switch (targetWidth) {
            case Byte.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putByte(target + row, (byte) Memory.getLong(values + 8L * row));
                }
            }
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putShort(target + 2L * row, (short) Memory.getLong(values + 8L * row));
                }
            }
            default -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putInt(target + 4L * row, (int) Memory.getLong(values + 8L * row));
                }
            }
        }
    }

    private static void widenToLongs(long values, int width, int rows, long target) {
        switch (width) {
            case Byte.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putLong(target + 8L * row, Memory.getByte(values + row));
                }
            }
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putLong(target + 8L * row, Memory.getShort(values + 2L * row));
                }
            }
            default -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putLong(target + 8L * row, Memory.getInt(values + 4L * row));
                }
            }
        }
    }

    private static void convertAny(long values, int width, int rows, long target, int targetWidth) {
        switch (targetWidth) {
            case Byte.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putByte(target + row, (byte) get(values, width, row));
                }
            }
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putShort(target + 2L * row, (short) get(values, width, row));
                }
            }
            case Integer.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putInt(target + 4L * row, (int) get(values, width, row));
                }
            }
            case Long.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    Memory.putLong(target + 8L * row, get(values, width, row));
                }
            }
            default -> {
                for (int row = 0; row < rows; row++) {
                    put(target, targetWidth, row, get(values, width, row));
                }
            }
        }
    }

    /// Stores a value that fits in `width` bytes.
    public static void put(long values, int width, int row, long value) {
        long address = values + (long) row * width;
        switch (width) {
            case Byte.BYTES -> Memory.putByte(address, (byte) value);
            case Short.BYTES -> Memory.putShort(address, (short) value);
            case Integer.BYTES -> Memory.putInt(address, (int) value);
            case Long.BYTES -> Memory.putLong(address, value);
            default -> {
                Memory.putLong(address, value);
                Memory.putLong(address + Long.BYTES, value >> 63);
            }
        }
    }
}
