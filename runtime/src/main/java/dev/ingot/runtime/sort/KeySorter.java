package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.Cancellation;
import java.util.ArrayDeque;

/// Sorts [Entries] by their whole keys, on one thread: a [WordSorter] takes their first words, and then the next words
/// of each stretch of ties.
final class KeySorter {
    /// Entries to be ordered by one word, all earlier ones being equal.
    private record Stretch(long start, long end, int level, int depth) {}

    private final NormalizedKey key;
    private final WordSorter words;

    /// Not the call stack, since strings can tie to any depth.
    private final ArrayDeque<Stretch> pending = new ArrayDeque<>();

    KeySorter(NormalizedKey key, Cancellation cancellation) {
        this.key = key;
        this.words = new WordSorter(cancellation);
    }

    /// Sorts the entries from `start` to `end`, with room for as many at `scratch`. They keep their first words.
    void sort(long start, long end, long scratch) {
        words.sort(start, end, scratch);
        for (long from = start, to; from < end && !key.isOneWord(); from = to) {
            to = endOfTie(from, end);
            long firstWord = Entries.word(from);
            if (defer(from, to, 0, 0)) {
                breakTies(scratch);
                for (long entry = from; entry < to; entry += Entries.BYTES) {
                    Entries.put(entry, firstWord, Entries.row(entry));
                }
            }
        }
    }

    private void breakTies(long scratch) {
        for (Stretch tie = pending.poll(); tie != null; tie = pending.poll()) {
            for (long entry = tie.start(); entry < tie.end(); entry += Entries.BYTES) {
                long row = Entries.row(entry);
                Entries.put(entry, key.word(row, tie.level(), tie.depth()), row);
            }
            words.sort(tie.start(), tie.end(), scratch);
            for (long from = tie.start(), to; from < tie.end(); from = to) {
                to = endOfTie(from, tie.end());
                defer(from, to, tie.level(), tie.depth());
            }
        }
    }

    /// Notes entries that tie on the word at `level` and `depth`, if a later word can tell them apart.
    private boolean defer(long start, long end, int level, int depth) {
        if (end - start == Entries.BYTES) {
            return false;
        }
        if (key.goesOn(level, Entries.word(start))) {
            pending.push(new Stretch(start, end, level, depth + 1));
        } else if (level + 1 < key.levels()) {
            pending.push(new Stretch(start, end, level + 1, 0));
        }
        return !pending.isEmpty();
    }

    private static long endOfTie(long start, long end) {
        long word = Entries.word(start);
        long entry = start + Entries.BYTES;
        while (entry < end && Entries.word(entry) == word) {
            entry += Entries.BYTES;
        }
        return entry;
    }
}
