package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.sort.RowSorter;
import java.util.List;

/// The sorted side of a merge join. A probe gallops on from where the last one ended, so that ascending probes make
/// one pass over the rows.
public final class SortedJoinTable implements JoinTable {
    private final RowPage sorted;
    private volatile boolean unique = true;

    public SortedJoinTable(JoinRows build, QueryResources resources) {
        sorted = RowSorter.sort(build.keyed(), build.stride(), resources);
        RowPage.forEach(List.of(sorted), resources, page -> {
            boolean repeated = false;
            for (long row = page.address(); row < page.end(); row += page.stride()) {
                long next = row + page.stride();
                boolean same = next < sorted.end() && Memory.getLong(next) == Memory.getLong(row);
                build.link(row, same ? next : 0);
                repeated |= same;
            }
            if (repeated) {
                unique = false;
            }
        });
    }

    @Override
    public int probe(long words, long selection, int count, long entries, long matched, long scratch) {
        int matches = 0;
        long cursor = 0;
        long previous = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            int position = Memory.getInt(selection + ((long) i << 2));
            long word = Memory.getLong(words + ((long) i << 3));
            cursor = firstAtLeast(word, word < previous ? 0 : cursor);
            previous = word;
            if (cursor < sorted.rows() && wordAt(cursor) == word) {
                Memory.putLong(entries + ((long) position << 3), sorted.address() + cursor * sorted.stride());
                Memory.putInt(matched + ((long) matches++ << 2), position);
            }
        }
        return matches;
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public List<RowPage> rows() {
        return List.of(sorted);
    }

    private long firstAtLeast(long word, long from) {
        long low = from;
        long high = from;
        for (long step = 1; high < sorted.rows() && wordAt(high) < word; step *= 2) {
            low = high + 1;
            high = Math.min(high + step, sorted.rows());
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (wordAt(middle) < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long wordAt(long index) {
        return Memory.getLong(sorted.address() + index * sorted.stride());
    }
}
