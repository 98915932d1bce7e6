package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.List;

/// Keeps every row, and gives them back in the order of the keys.
public final class Sorter implements Breaker {
    private final ParallelSort sort;
    private final Allocator allocator;
    private final Allocator unsorted;

    public Sorter(List<ColumnFormat> formats, List<SortKey> keys, QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.allocator = resources.allocator();
        this.unsorted = allocator.child();
    }

    @Override
    public Writer writer() {
        RowLayout layout = sort.layout();
        NormalizedKey key = sort.key();
        Entries entries = sort.newPart();
        Arena arena = new Arena(unsorted);
        Arena strings = new Arena(allocator);
        return batch -> {
            long row = arena.allocate((long) batch.rows() * layout.width());
            layout.scatter(batch, Selections.IDENTITY, batch.rows(), row);
            for (int i = 0; i < batch.rows(); i++, row += layout.width()) {
                layout.keepStrings(row, strings);
                entries.add(key.firstWord(row), row);
            }
        };
    }

    @Override
    public TableSource finish() {
        return sort.finish(Long.MAX_VALUE);
    }

    public RowLayout layout() {
        return sort.layout();
    }

    /// In place of [#finish()], moves the rows into their order, in memory from `target`. Their strings stay put.
    public RowPage finishAsRows(Allocator target) {
        RowPage rows = sort.finishAsRows(Long.MAX_VALUE, target);
        unsorted.close();
        return rows;
    }
}
