package dev.ingot.formats.parquet;

/// Numbers as the footer holds them: in as many bytes as their type has, the lowest first.
final class LittleEndian {
    private LittleEndian() {}

    static long toLong(byte[] bytes) {
        long value = bytes[bytes.length - 1];
        for (int i = bytes.length - 2; i >= 0; i--) {
            value = value << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
        }
        return value;
    }

    static double toDouble(byte[] bytes) {
        long bits = toLong(bytes);
        return switch (bytes.length) {
            case Short.BYTES -> Float.float16ToFloat((short) bits);
            case Float.BYTES -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    static byte[] ofLong(long value, int width) {
        byte[] bytes = new byte[width];
        for (int i = 0; i < width; i++) {
            bytes[i] = (byte) (value >> (i * Byte.SIZE));
        }
        return bytes;
    }

    static byte[] ofDouble(double value, int width) {
        return ofLong(
                width == Float.BYTES ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value), width);
    }
}
