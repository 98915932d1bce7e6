package dev.ingot.runtime.window;

import dev.ingot.runtime.memory.Memory;

/// The functions of a row's place in its partition. Their words are integers, but for the two that give doubles.
public final class Rankings {
    private Rankings() {}

    public static WindowFunction rowNumber() {
        return (places, words) -> {
            for (int i = 0; i < places.count(); i++) {
                Memory.putLong(WindowFunction.slot(words, i), places.row(i) - places.partitionStart(i) + 1L);
            }
        };
    }

    public static WindowFunction rank(Marks peers) {
        return (places, words) -> {
            int[] marks = places.locate(peers);
            for (int i = 0; i < places.count(); i++) {
                Memory.putLong(WindowFunction.slot(words, i), peers.get(marks[i]) - places.partitionStart(i) + 1L);
            }
        };
    }

    public static WindowFunction denseRank(Marks peers) {
        return (places, words) -> {
            int[] marks = places.locate(peers);
            int firstMark = peers.before(places.partitionStart(0), marks[0]);
            for (int i = 0; i < places.count(); i++) {
                firstMark = places.row(i) == places.partitionStart(i) ? marks[i] : firstMark;
                Memory.putLong(WindowFunction.slot(words, i), marks[i] - firstMark + 1L);
            }
        };
    }

    public static WindowFunction percentRank(Marks peers) {
        return (places, words) -> {
            int[] marks = places.locate(peers);
            for (int i = 0; i < places.count(); i++) {
                int start = places.partitionStart(i);
                double others = Math.max(1, places.partitionEnd(i) - start - 1);
                Memory.putDouble(WindowFunction.slot(words, i), (peers.get(marks[i]) - start) / others);
            }
        };
    }

    public static WindowFunction cumulativeDistribution(Marks peers) {
        return (places, words) -> {
            int[] marks = places.locate(peers);
            for (int i = 0; i < places.count(); i++) {
                int start = places.partitionStart(i);
                double rows = places.partitionEnd(i) - start;
                Memory.putDouble(WindowFunction.slot(words, i), (peers.get(marks[i] + 1) - start) / rows);
            }
        };
    }

    /// Where the rows do not divide evenly, the first buckets have one more.
    public static WindowFunction ntile(int buckets) {
        return (places, words) -> {
            for (int i = 0; i < places.count(); i++) {
                int rows = places.partitionEnd(i) - places.partitionStart(i);
                int index = places.row(i) - places.partitionStart(i);
                int size = rows / buckets;
                int larger = rows - size * buckets;
                int bucket = index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size;
                Memory.putLong(WindowFunction.slot(words, i), bucket + 1L);
            }
        };
    }
}
