package dev.ingot.runtime.sort;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;

/// A growing array of what is actually sorted. For one thread at a time.
///
/// ```
/// 0                8                    16
/// | first key word | address of the row |
/// ```
public final class Entries {
    public static final int BYTES = 16;

    private static final int ROW_OFFSET = 8;
    private static final int FIRST_CAPACITY = 128;

    private final Allocator allocator;
    private long start;
    private long size;
    private long capacity = FIRST_CAPACITY;

    Entries(Allocator allocator) {
        this.allocator = allocator;
        this.start = allocator.allocate(capacity * BYTES);
    }

    public static long at(long entries, long index) {
        return entries + index * BYTES;
    }

    public static long word(long entry) {
        return Memory.getLong(entry);
    }

    public static long row(long entry) {
        return Memory.getLong(entry + ROW_OFFSET);
    }

    public static void put(long entry, long word, long row) {
        Memory.putLong(entry, word);
        Memory.putLong(entry + ROW_OFFSET, row);
    }

    static void copy(long from, long to) {
        put(to, word(from), row(from));
    }

    long start() {
        return start;
    }

    long size() {
        return size;
    }

    void add(long word, long row) {
        if (size == capacity) {
            capacity *= 2;
            start = allocator.reallocate(start, capacity * BYTES);
        }
        put(at(start, size++), word, row);
    }

    void truncate(long newSize) {
        size = newSize;
    }

    void free() {
        allocator.free(start);
    }
}
