package dev.ingot.runtime.store;

import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.List;
import java.util.function.ToIntFunction;
import org.agrona.collections.IntArrayList;

/// A scan of batches that lie in memory.
final class BatchScan implements TableScan {
    static final int BATCHES_PER_MORSEL = 8;

    private final List<Batch> batches;
    private final List<Integer> columns;
    private final int batchRows;

    private final IntArrayList starts;

    private BatchScan(List<Batch> batches, ScanRequest request) {
        this.batches = batches;
        this.columns = request.columns();
        this.batchRows = request.resources().batchRows();
        starts = morselStarts(batches, Batch::rows, batchRows);
    }

    /// The first batch of each morsel, and then the number of batches.
    static <B> IntArrayList morselStarts(List<B> batches, ToIntFunction<B> rowsOf, int batchRows) {
        IntArrayList starts = new IntArrayList();
        starts.addInt(0);
        int rows = 0;
        for (int i = 0; i < batches.size(); i++) {
            rows += rowsOf.applyAsInt(batches.get(i));
            if (rows >= BATCHES_PER_MORSEL * batchRows || i == batches.size() - 1) {
                starts.addInt(i + 1);
                rows = 0;
            }
        }
        return starts;
    }

    static TableSource table(List<ColumnFormat> formats, List<Batch> batches) {
        long rows = 0;
        for (Batch batch : batches) {
            rows += batch.rows();
        }
        return new KeptRows(formats, rows, request -> new BatchScan(batches, request));
    }

    @Override
    public int morselCount() {
        return starts.size() - 1;
    }

    @Override
    public BatchReader reader() {
        return new Reader();
    }

    /// Hands out a kept batch in slices if it is larger than the scan wants.
    private final class Reader implements BatchReader {
        private int batch;
        private int end;
        private int firstRow;
        private int rows;

        @Override
        public void open(int morsel) {
            batch = starts.getInt(morsel);
            end = starts.getInt(morsel + 1);
            firstRow = 0;
            rows = 0;
        }

        @Override
        public int next() {
            firstRow += rows;
            if (batch < end && firstRow == batches.get(batch).rows()) {
                batch++;
                firstRow = 0;
            }
            rows = batch == end ? 0 : Math.min(batchRows, batches.get(batch).rows() - firstRow);
            return rows;
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return batches.get(batch).columns().get(columns.get(column)).from(firstRow);
        }
    }
}
