package dev.ingot.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/// Puts the slices of all threads in row order, and cuts them into row groups. Thread-safe.
final class SliceOrder {
    private static final int GROUP_ROWS = 122_880;
    private static final long GROUP_BYTES = 64 << 20;
    private static final long WAITING_BYTES_PER_THREAD = 32 << 20;

    /// What waits, and a row group, each get at most one such share of the memory limit.
    private static final int SHARES = 16;

    private final long capacity;
    private final long groupCapacity;
    private final Consumer<List<Slice>> groups;

    /// The slices of morsels that must wait for earlier ones.
    private final NavigableMap<Integer, List<Slice>> waiting = new TreeMap<>();

    private final NavigableSet<Integer> running = new TreeSet<>();
    private int head;
    private long waitingBytes;
    private List<Slice> group = new ArrayList<>();
    private long groupRows;
    private long groupBytes;

    /// @param groups takes each row group, in order and under this object's lock
    SliceOrder(int threads, long memoryLimit, Consumer<List<Slice>> groups) {
        this.capacity = Math.min(WAITING_BYTES_PER_THREAD * threads, memoryLimit / SHARES);
        this.groupCapacity = Math.min(GROUP_BYTES, memoryLimit / SHARES);
        this.groups = groups;
    }

    synchronized void begin(int position) {
        running.add(position);
        waiting.put(position, new ArrayList<>());
    }

    synchronized void add(int position, Slice slice) {
        if (position == head) {
            append(slice);
        } else {
            waiting.computeIfAbsent(position, _ -> new ArrayList<>()).add(slice);
            waitingBytes += slice.bytes();
        }
    }

    /// Says whether a morsel may have paused, and should now ask again.
    synchronized boolean end(int position) {
        boolean paused = waitingBytes > capacity;
        running.remove(position);
        while (waiting.containsKey(head) && !running.contains(head)) {
            waiting.remove(head++);
            release(waiting.getOrDefault(head, new ArrayList<>()));
        }
        return paused;
    }

    /// Whether a morsel must pause until an earlier one ends, since too much is waiting for that.
    synchronized boolean isAhead(int position) {
        return waitingBytes > capacity && running.lower(position) != null;
    }

    /// Makes row groups of all that is left.
    synchronized void finish() {
        waiting.values().forEach(this::release);
        if (!group.isEmpty()) {
            cut();
        }
    }

    private void release(List<Slice> slices) {
        for (Slice slice : slices) {
            waitingBytes -= slice.bytes();
            append(slice);
        }
        slices.clear();
    }

    private void append(Slice slice) {
        group.add(slice);
        groupRows += slice.rows();
        groupBytes += slice.bytes();
        if (groupRows >= GROUP_ROWS || groupBytes >= groupCapacity) {
            cut();
        }
    }

    private void cut() {
        groups.accept(group);
        group = new ArrayList<>();
        groupRows = 0;
        groupBytes = 0;
    }
}
