package dev.ingot.codegen.operator;

import dev.ingot.codegen.pipeline.Lane;
import dev.ingot.codegen.scan.TableFeed;
import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;

/// One thread's output vectors, on their way to a [BatchSink].
public final class OutputLane implements Lane {
    /// Results, tables and files give the strings of a batch offsets of 32 bits.
    private static final long MOST_STRING_BYTES = 1 << 30;

    private final BatchSink.Writer writer;
    private final boolean takesAnyEncoding;
    private final List<ColumnFormat> formats;
    private final Allocator allocator;
    private final int batchRows;
    private final List<ColumnVector> vectors = new ArrayList<>();
    private final List<Decoder> decoders = new ArrayList<>();

    OutputLane(BatchSink sink, List<ColumnFormat> formats, QueryResources resources) {
        this.writer = sink.writer();
        this.takesAnyEncoding = sink.takesAnyEncoding();
        this.formats = formats;
        this.allocator = resources.allocator().child();
        this.batchRows = resources.batchRows();
    }

    /// Passes on the first `rows` rows of the vectors that generated code has filled.
    public void flush(int rows) {
        pass(new Batch(rows, vectors));
        markValid(rows);
    }

    /// Passes on the selected rows of some of a source's columns.
    public void forward(TableFeed feed, int[] columns, long selection, int rows) {
        if (decoders.isEmpty()) {
            formats.forEach(format -> decoders.add(new Decoder(format, allocator, batchRows)));
        }
        boolean dense = Selections.isDense(selection, rows);
        List<ColumnVector> forwarded = new ArrayList<>(columns.length);
        for (int i = 0; i < columns.length; i++) {
            if (dense && takesAnyEncoding) {
                forwarded.add(feed.storedColumn(columns[i], selection, rows));
                continue;
            }
            ColumnVector vector = feed.column(columns[i], selection, rows);
            forwarded.add(
                    dense
                            ? decoders.get(i).decode(vector, selection, rows)
                            : decoders.get(i).gather(vector, selection, rows));
        }
        pass(new Batch(rows, forwarded));
    }

    private void pass(Batch batch) {
        batch.forEachSlice(MOST_STRING_BYTES, writer::accept);
    }

    @Override
    public void beginMorsel(int position) {
        writer.beginMorsel(position);
    }

    @Override
    public void endMorsel() {
        writer.endMorsel();
    }

    @Override
    public Progress demand() {
        return writer.demand();
    }

    @Override
    public void finish() {
        writer.finish();
        allocator.close();
    }

    long values(int column) {
        return vector(column).values();
    }

    long validity(int column) {
        return vector(column).validity();
    }

    private ColumnVector vector(int column) {
        if (vectors.isEmpty()) {
            for (ColumnFormat format : formats) {
                long values =
                        allocator.allocate((long) batchRows * format.encoding().width());
                long validity = format.guarantees().nullable() ? allocator.allocate(Bitmaps.bytesFor(batchRows)) : 0;
                vectors.add(new ColumnVector(format.encoding(), values, validity, 0, format.dictionary()));
            }
            markValid(batchRows);
        }
        return vectors.get(column);
    }

    private void markValid(int rows) {
        for (ColumnVector vector : vectors) {
            if (vector.validity() != 0) {
                Memory.fill(vector.validity(), Bitmaps.bytesFor(rows), (byte) -1);
            }
        }
    }
}
