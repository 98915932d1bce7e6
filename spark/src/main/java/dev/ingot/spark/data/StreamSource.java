package dev.ingot.spark.data;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.UnmeasuredSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A stream as a table of one morsel, which can be scanned once.
public final class StreamSource extends UnmeasuredSource {
    private final Function<Allocator, BatchStream> opener;
    private boolean opened;

    /// @param opener is called when the first row is wanted
    public StreamSource(List<Column> columns, long estimatedRows, Function<Allocator, BatchStream> opener) {
        super(columns, estimatedRows, false);
        this.opener = opener;
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new TableScan() {
            @Override
            public int morselCount() {
                return 1;
            }

            @Override
            public BatchReader reader() {
                return new Reader(request);
            }
        };
    }

    private final class Reader implements BatchReader {
        private final ScanRequest request;
        private @Nullable BatchStream stream;
        private @Nullable Batch batch;

        Reader(ScanRequest request) {
            this.request = request;
        }

        @Override
        public void open(int morsel) {
            if (opened) {
                throw new IllegalStateException("the rows of a task's input cannot be read twice");
            }
            opened = true;
        }

        @Override
        public int next() {
            try {
                if (stream == null) {
                    stream = opener.apply(request.resources().allocator());
                } else if (batch == null) {
                    return 0;
                }
                batch = stream.next();
            } catch (RuntimeException failure) {
                throw failure;
            } catch (Exception failure) {
                throw new HostFailure(failure);
            }
            return batch == null ? 0 : batch.rows();
        }

        @Override
        public ColumnVector column(int column, long selection, int count) {
            return Objects.requireNonNull(batch).columns().get(request.columns().get(column));
        }
    }
}
