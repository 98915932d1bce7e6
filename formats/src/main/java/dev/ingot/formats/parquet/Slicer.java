package dev.ingot.formats.parquet;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/// Turns one thread's batches into [Slice]s.
final class Slicer {
    private static final int SLICE_ROWS = 4096;
    private static final long SLICE_BYTES = 4 << 20;

    /// About what an [Entries] and its extremes take on the heap.
    private static final int LEAF_OVERHEAD = 128;

    private final Allocator blocks;
    private final Consumer<Slice> slices;
    private final List<Decoder> decoders = new ArrayList<>();
    private final List<Shredder> shredders = new ArrayList<>();
    private final List<LeafStage> stages = new ArrayList<>();
    private int rows;

    /// @param scratch with an allocator for what is needed only while slicing
    /// @param blocks allocates the slices
    Slicer(List<FileColumn> columns, QueryResources scratch, Allocator blocks, Consumer<Slice> slices) {
        this.blocks = blocks;
        this.slices = slices;
        for (FileColumn column : columns) {
            Encoding encoding = column instanceof FileColumn.Leaf leaf ? LeafStage.encodingOf(leaf) : Encoding.VIEWS;
            decoders.add(new Decoder(
                    new ColumnFormat(column.type(), encoding, null, Guarantees.NONE),
                    scratch.allocator(),
                    scratch.batchRows()));
            shredders.add(new Shredder(column, leaf -> {
                stages.add(new LeafStage(leaf, scratch.allocator()));
                return stages.getLast();
            }));
        }
    }

    void add(Batch batch) {
        ColumnVector[] vectors = new ColumnVector[decoders.size()];
        Arrays.setAll(
                vectors,
                column -> decoders.get(column).decode(batch.columns().get(column), Selections.IDENTITY, batch.rows()));
        add(vectors, 0, batch.rows());
    }

    /// Ends the current slice, however short.
    void cut() {
        if (rows == 0) {
            return;
        }
        long bytes = stagedBytes();
        long block = blocks.allocate(bytes + Buffer.SLACK);
        List<Entries> leaves = new ArrayList<>(stages.size());
        long next = block;
        for (LeafStage stage : stages) {
            long size = stage.bytes();
            leaves.add(stage.moveTo(next));
            next += size;
        }
        Slice slice = new Slice(rows, block, bytes + (long) LEAF_OVERHEAD * stages.size(), leaves);
        rows = 0;
        slices.accept(slice);
    }

    /// Rows with long values are taken a few at a time, so that no page is much longer than its longest value.
    private void add(ColumnVector[] vectors, int first, int end) {
        if (end - first > 1 && variableBytes(vectors, first, end) > SLICE_BYTES) {
            int middle = (first + end) >>> 1;
            add(vectors, first, middle);
            add(vectors, middle, end);
            return;
        }
        for (int column = 0; column < vectors.length; column++) {
            shredders.get(column).addRows(vectors[column], first, end);
        }
        rows += end - first;
        if (rows >= SLICE_ROWS || stagedBytes() >= SLICE_BYTES / 2) {
            cut();
        }
    }

    private static long variableBytes(ColumnVector[] vectors, int first, int end) {
        long bytes = 0;
        for (ColumnVector vector : vectors) {
            if (vector.encoding() == Encoding.VIEWS) {
                for (int row = first; row < end; row++) {
                    bytes += vector.isNull(row) ? 0 : Views.length(vector.values() + (long) row * Views.BYTES);
                }
            }
        }
        return bytes;
    }

    private long stagedBytes() {
        long bytes = 0;
        for (LeafStage stage : stages) {
            bytes += stage.bytes();
        }
        return bytes;
    }
}
