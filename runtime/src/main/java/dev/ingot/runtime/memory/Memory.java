package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.agrona.UnsafeApi;
import org.apache.arrow.memory.util.MemoryUtil;

/// All raw memory access. It is little-endian, needs no alignment (bar the atomic operations), and checks nothing
/// unless `-Dingot.memory.checked=true`.
///
/// Agrona's `UnsafeApi` is used where the JVM exports `jdk.internal.misc`, because it is quicker before and after the
/// JIT has run; otherwise a segment over the whole address space. Each accessor is small enough for C1 to inline.
public final class Memory {
    public static final boolean CHECKED = Boolean.getBoolean("ingot.memory.checked");

    /// Whether the JVM was given the flag that allows the fastest access.
    public static final boolean UNSAFE =
            Object.class.getModule().isExported("jdk.internal.misc", UnsafeApi.class.getModule());

    /// The whole address space, for APIs that take a segment. Whoever uses it calls [#check] first.
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final boolean DIRECT = UNSAFE && !CHECKED;
    private static final int SMALLEST_PAGE = 4096;
    private static final LiveRegions LIVE = new LiveRegions();

    private Memory() {}

    public static byte getByte(long address) {
        return DIRECT ? UnsafeApi.getByte(null, address) : Portable.getByte(address);
    }

    public static void putByte(long address, byte value) {
        if (DIRECT) {
            UnsafeApi.putByte(null, address, value);
        } else {
            Portable.putByte(address, value);
        }
    }

    public static short getShort(long address) {
        return DIRECT ? UnsafeApi.getShort(null, address) : Portable.getShort(address);
    }

    public static void putShort(long address, short value) {
        if (DIRECT) {
            UnsafeApi.putShort(null, address, value);
        } else {
            Portable.putShort(address, value);
        }
    }

    public static int getInt(long address) {
        return DIRECT ? UnsafeApi.getInt(null, address) : Portable.getInt(address);
    }

    public static void putInt(long address, int value) {
        if (DIRECT) {
            UnsafeApi.putInt(null, address, value);
        } else {
            Portable.putInt(address, value);
        }
    }

    public static long getLong(long address) {
        return DIRECT ? UnsafeApi.getLong(null, address) : Portable.getLong(address);
    }

    public static void putLong(long address, long value) {
        if (DIRECT) {
            UnsafeApi.putLong(null, address, value);
        } else {
            Portable.putLong(address, value);
        }
    }

    public static float getFloat(long address) {
        return Float.intBitsToFloat(getInt(address));
    }

    public static void putFloat(long address, float value) {
        putInt(address, Float.floatToRawIntBits(value));
    }

    public static double getDouble(long address) {
        return Double.longBitsToDouble(getLong(address));
    }

    public static void putDouble(long address, double value) {
        putLong(address, Double.doubleToRawLongBits(value));
    }

    /// The `length` bytes at `address`, from 0 to 8 of them, in the low end of a word whose other bytes are zero.
    public static long getPartialLong(long address, int length) {
        // A whole word can be read wherever it stays in the page that holds its first byte.
        if (DIRECT && length > 0 && (address & (SMALLEST_PAGE - 1)) <= SMALLEST_PAGE - Long.BYTES) {
            return UnsafeApi.getLong(null, address) & -1L >>> -(length << 3);
        }
        return Portable.getPartialLong(address, length);
    }

    /// Atomically sets bits in an aligned word, and returns what it held.
    public static long getAndOrLong(long address, long bits) {
        check(address, Long.BYTES);
        return UNSAFE
                ? UnsafeApi.getAndBitwiseOrLong(null, address, bits)
                : (long) Portable.WORD.getAndBitwiseOr(ALL, address, bits);
    }

    /// Atomically replaces an aligned word, and returns what it held.
    public static long getAndSetLong(long address, long value) {
        check(address, Long.BYTES);
        return UNSAFE
                ? UnsafeApi.getAndSetLong(null, address, value)
                : (long) Portable.WORD.getAndSet(ALL, address, value);
    }

    /// Copies bytes between ranges that may overlap.
    public static void copy(long from, long to, long bytes) {
        check(from, bytes);
        check(to, bytes);
        if (UNSAFE) {
            UnsafeApi.copyMemory(from, to, bytes);
        } else {
            MemorySegment.copy(ALL, from, ALL, to, bytes);
        }
    }

    public static void fill(long address, long bytes, byte value) {
        if (bytes > Long.BYTES) {
            check(address, bytes);
            ALL.asSlice(address, bytes).fill(value);
            return;
        }
        for (int i = 0; i < bytes; i++) {
            putByte(address + i, value);
        }
    }

    public static byte[] getBytes(long address, int length) {
        byte[] bytes = new byte[length];
        getBytes(address, bytes, 0, length);
        return bytes;
    }

    public static void getBytes(long address, byte[] target, int offset, int length) {
        if (isShort(length)) {
            ShortCopies.get(address, target, offset, length);
            return;
        }
        check(address, length);
        MemorySegment.copy(ALL, ValueLayout.JAVA_BYTE, address, target, offset, length);
    }

    public static void putBytes(long address, byte[] source, int offset, int length) {
        if (isShort(length)) {
            ShortCopies.put(address, source, offset, length);
            return;
        }
        check(address, length);
        MemorySegment.copy(source, offset, ALL, ValueLayout.JAVA_BYTE, address, length);
    }

    private static boolean isShort(int length) {
        return length >= Integer.BYTES && length <= 2 * Long.BYTES;
    }

    /// A segment with bounds, for libraries and channels. It does not keep the memory alive.
    public static MemorySegment segment(long address, long bytes) {
        check(address, bytes);
        return ALL.asSlice(address, bytes);
    }

    /// In checked mode, fails unless the bytes lie within one live block.
    public static void check(long address, long bytes) {
        if (CHECKED) {
            LIVE.check(address, bytes);
        }
    }

    /// Tells checked mode that memory may be touched, as a caller's own buffers may while they are retained.
    public static void track(long address, long bytes) {
        if (CHECKED) {
            LIVE.add(address, bytes);
        }
    }

    public static void untrack(long address, long bytes) {
        if (CHECKED) {
            LIVE.remove(address, bytes);
        }
    }

    static long allocate(long bytes) {
        try {
            return UNSAFE ? UnsafeApi.allocateMemory(bytes) : MemoryUtil.allocateMemory(bytes);
        } catch (OutOfMemoryError refused) {
            throw new QueryException(SqlState.OUT_OF_MEMORY, "the system refused " + bytes + " bytes", refused);
        }
    }

    static void free(long address) {
        if (UNSAFE) {
            UnsafeApi.freeMemory(address);
        } else {
            MemoryUtil.freeMemory(address);
        }
    }

    /// The accessors for checked mode and for a JVM without flags.
    private static final class Portable {
        static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

        static byte getByte(long address) {
            check(address, 1);
            return UNSAFE ? UnsafeApi.getByte(null, address) : ALL.get(ValueLayout.JAVA_BYTE, address);
        }

        static void putByte(long address, byte value) {
            check(address, 1);
            ALL.set(ValueLayout.JAVA_BYTE, address, value);
        }

        static short getShort(long address) {
            check(address, 2);
            return UNSAFE ? UnsafeApi.getShort(null, address) : ALL.get(ValueLayout.JAVA_SHORT_UNALIGNED, address);
        }

        static void putShort(long address, short value) {
            check(address, 2);
            ALL.set(ValueLayout.JAVA_SHORT_UNALIGNED, address, value);
        }

        static int getInt(long address) {
            check(address, 4);
            return UNSAFE ? UnsafeApi.getInt(null, address) : ALL.get(ValueLayout.JAVA_INT_UNALIGNED, address);
        }

        static void putInt(long address, int value) {
            check(address, 4);
            ALL.set(ValueLayout.JAVA_INT_UNALIGNED, address, value);
        }

        static long getLong(long address) {
            check(address, 8);
            return UNSAFE ? UnsafeApi.getLong(null, address) : ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address);
        }

        static void putLong(long address, long value) {
            check(address, 8);
            ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address, value);
        }

        static long getPartialLong(long address, int length) {
            long word = 0;
            for (int i = length - 1; i >= 0; i--) {
                word = word << 8 | Byte.toUnsignedLong(getByte(address + i));
            }
            return word;
        }
    }
}
