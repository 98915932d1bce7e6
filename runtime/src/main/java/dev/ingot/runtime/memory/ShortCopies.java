package dev.ingot.runtime.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Moves 4 to 16 bytes between memory and an array as two words that may overlap. A bulk copy takes longer to start.
final class ShortCopies {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ShortCopies() {}

    static void get(long address, byte[] target, int offset, int length) {
        if (length >= Long.BYTES) {
            int last = length - Long.BYTES;
            LONGS.set(target, offset, Memory.getLong(address));
            LONGS.set(target, offset + last, Memory.getLong(address + last));
        } else {
            int last = length - Integer.BYTES;
            INTS.set(target, offset, Memory.getInt(address));
            INTS.set(target, offset + last, Memory.getInt(address + last));
        }
    }

    static void put(long address, byte[] source, int offset, int length) {
        if (length >= Long.BYTES) {
            int last = length - Long.BYTES;
            Memory.putLong(address, (long) LONGS.get(source, offset));
            Memory.putLong(address + last, (long) LONGS.get(source, offset + last));
        } else {
            int last = length - Integer.BYTES;
            Memory.putInt(address, (int) INTS.get(source, offset));
            Memory.putInt(address + last, (int) INTS.get(source, offset + last));
        }
    }
}
