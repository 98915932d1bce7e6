package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.List;

/// Keeps every row, and gives them back in the order of the keys.
public final class Sorter implements Breaker {
    private final ParallelSort sort;
    private final Allocator allocator;

    public Sorter(List<ColumnFormat> formats, List<SortKey> keys, QueryResources resources) {
        this.sort = new ParallelSort(formats, keys, resources);
        this.allocator = resources.allocator();
    }

    @Override
    public Writer writer() {
        RowLayout layout = sort.layout();
        NormalizedKey key = sort.key();
        Entries entries = sort.newPart();
        Arena arena = new Arena(allocator);
        return batch -> {
            long row = arena.allocate((long) batch.rows() * layout.width());
            layout.scatter(batch, Selections.IDENTITY, batch.rows(), row);
            for (int i = 0; i < batch.rows(); i++, row += layout.width()) {
                layout.keepStrings(row, arena);
                entries.add(key.firstWord(row), row);
            }
        };
    }

    @Override
    public TableSource finish() {
        return sort.finish(Long.MAX_VALUE);
    }
}
