package dev.ingot.runtime.host;

import dev.ingot.runtime.memory.Arena;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Holds the objects that groups' rows refer to by a handle, until their query's memory is freed.
///
/// Each arena has a shelf, which only its thread adds to. A handle is the shelf's number and a place on it, never 0.
final class HeapStates {
    private static final Map<Arena, HeapStates> BY_ARENA = new ConcurrentHashMap<>();
    private static final BitSet TAKEN = new BitSet();
    private static volatile @Nullable HeapStates[] shelves = new HeapStates[0];

    private final int number;
    private volatile Object[] objects = new Object[16];
    private int size;

    private HeapStates(int number) {
        this.number = number;
    }

    static long add(Arena arena, Object state) {
        HeapStates shelf = BY_ARENA.get(arena);
        return (shelf == null ? open(arena) : shelf).append(state);
    }

    static Object get(long handle) {
        return Objects.requireNonNull(shelves[(int) (handle >>> Integer.SIZE)]).objects[(int) handle];
    }

    private long append(Object state) {
        if (size == objects.length) {
            objects = Arrays.copyOf(objects, Math.multiplyExact(2, size));
        }
        objects[size] = state;
        return (long) number << Integer.SIZE | size++;
    }

    private static HeapStates open(Arena arena) {
        HeapStates shelf;
        synchronized (TAKEN) {
            shelf = new HeapStates(TAKEN.nextClearBit(1));
            replace(shelf.number, shelf);
        }
        BY_ARENA.put(arena, shelf);
        arena.allocator().onClose(() -> {
            BY_ARENA.remove(arena);
            replace(shelf.number, null);
        });
        return shelf;
    }

    private static void replace(int number, @Nullable HeapStates shelf) {
        synchronized (TAKEN) {
            TAKEN.set(number, shelf != null);
            @Nullable HeapStates[] changed = Arrays.copyOf(shelves, Math.max(shelves.length, number + 1));
            changed[number] = shelf;
            shelves = changed;
        }
    }
}
