package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Memory;

/// Moves `count` values between buffers: the value at position `sources[i]` goes to position `targets[i]`.
///
/// Each loop is a method of its own, so that the JIT compiles it for one width.
public record Moves(long sources, long targets, int count) {
    /// Moves fixed-width values, and widens or narrows integers on the way.
    public void values(long from, int fromWidth, long to, int toWidth) {
        if (toWidth > fromWidth) {
            widen(from, fromWidth, to, toWidth);
            return;
        }
        // Being little-endian, an integer that fits a narrower width is its own first bytes.
        int shift = Integer.numberOfTrailingZeros(fromWidth);
        switch (toWidth) {
            case Byte.BYTES -> bytes(from, shift, to);
            case Short.BYTES -> shorts(from, shift, to);
            case Integer.BYTES -> ints(from, shift, to);
            case Long.BYTES -> longs(from, shift, to);
            default -> pairs(from, to);
        }
    }

    void offsetsToViews(long offsets, long bytes, long views) {
        for (int i = 0; i < count; i++) {
            long offset = offsets + (source(i) << 2);
            int start = Memory.getInt(offset);
            Views.put(views + target(i) * Views.BYTES, bytes + start, Memory.getInt(offset + 4) - start);
        }
    }

    void viewsOfCodes(long codes, int width, long entries, long views) {
        for (int i = 0; i < count; i++) {
            long entry = entries + Integers.get(codes, width, (int) source(i)) * Views.BYTES;
            long target = views + target(i) * Views.BYTES;
            Memory.putLong(target, Memory.getLong(entry));
            Memory.putLong(target + Long.BYTES, Memory.getLong(entry + Long.BYTES));
        }
    }

    long source(int index) {
        return Selections.get(sources, index);
    }

    long target(int index) {
        return Selections.get(targets, index);
    }

    private void widen(long from, int fromWidth, long to, int toWidth) {
        if (sources == Selections.IDENTITY && targets == Selections.IDENTITY) {
            Integers.convert(from, fromWidth, count, to, toWidth);
            return;
        }
        for (int i = 0; i < count; i++) {
            Integers.put(to, toWidth, (int) target(i), Integers.get(from, fromWidth, (int) source(i)));
        }
    }

    private void bytes(long from, int shift, long to) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(to + target(i), Memory.getByte(from + (source(i) << shift)));
        }
    }

    private void shorts(long from, int shift, long to) {
        for (int i = 0; i < count; i++) {
            Memory.putShort(to + (target(i) << 1), Memory.getShort(from + (source(i) << shift)));
        }
    }

    private void ints(long from, int shift, long to) {
        for (int i = 0; i < count; i++) {
            Memory.putInt(to + (target(i) << 2), Memory.getInt(from + (source(i) << shift)));
        }
    }

    private void longs(long from, int shift, long to) {
        for (int i = 0; i < count; i++) {
            Memory.putLong(to + (target(i) << 3), Memory.getLong(from + (source(i) << shift)));
        }
    }

    private void pairs(long from, long to) {
        for (int i = 0; i < count; i++) {
            long source = from + (source(i) << 4);
            long target = to + (target(i) << 4);
            Memory.putLong(target, Memory.getLong(source));
            Memory.putLong(target + Long.BYTES, Memory.getLong(source + Long.BYTES));
        }
    }
}
