package dev.ingot.runtime.table;

import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.TreeSet;
import java.util.function.LongBinaryOperator;

/// Makes one sorted [Dictionary] of strings from several places, which may repeat.
public final class SortedStrings {
    private record Entry(long address, int length) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return Strings.compare(address, length, other.address, other.length);
        }
    }

    private final TreeSet<Entry> distinct = new TreeSet<>();

    /// Adds a string, whose bytes must stay where they are while this is in use.
    public void add(long address, int length) {
        distinct.add(new Entry(address, length));
    }

    public int size() {
        return distinct.size();
    }

    /// Writes the strings in order.
    ///
    /// @param views room for a view of each distinct string
    /// @param keep gives the address at which a string's bytes will last as long as the dictionary
    public Dictionary toDictionary(long views, LongBinaryOperator keep) {
        long view = views;
        for (Entry entry : distinct) {
            Views.put(view, keep.applyAsLong(entry.address(), entry.length()), entry.length());
            view += Views.BYTES;
        }
        return new Dictionary(new ColumnVector(Encoding.VIEWS, views, 0), size(), true);
    }

    boolean isWithin(Dictionary dictionary) {
        return distinct.stream().allMatch(entry -> dictionary.find(entry.address(), entry.length()) >= 0);
    }

    /// The narrowest encoding for the codes of `size` entries.
    public static Encoding codeEncoding(int size) {
        return Encoding.narrowest(new Range(0, Math.max(size - 1, 0)));
    }
}
