package dev.ingot.runtime.store;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;

/// Keeps every row, in the order of the morsels that gave them.
public final class BatchStore implements Breaker {

    private final BatchCopier copier;
    private final Allocator allocator;
    private final List<Placed> kept = new ArrayList<>();

    public BatchStore(List<ColumnFormat> formats, QueryResources resources) {
        this.copier = new BatchCopier(formats);
        this.allocator = resources.allocator();
    }

    @Override
    public Writer writer() {
        Arena arena = new Arena(allocator);
        return new Writer() {
            private int position;

            @Override
            public void beginMorsel(int position) {
                this.position = position;
            }

            @Override
            public void accept(Batch batch) {
                keep(new Placed(position, copier.copy(batch, 0, batch.rows(), arena)));
            }
        };
    }

    @Override
    public synchronized TableSource finish() {
        return BatchScan.table(copier.formats(), Placed.inOrder(kept));
    }

    private synchronized void keep(Placed placed) {
        kept.add(placed);
    }
}
