package dev.ingot.runtime.scan;

import dev.ingot.runtime.filter.FilterChain;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/// One thread's way through the morsels of a [FilteredScan].
public final class ScanCursor {
    private final BatchReader reader;
    private final IntUnaryOperator morsels;
    private final ReaderColumns columns;
    private final @Nullable FilterChain filters;
    private int rows;
    private long selection = Selections.IDENTITY;

    /// @param morsels gives the reader's number for each morsel
    ScanCursor(BatchReader reader, IntUnaryOperator morsels, ReaderColumns columns, @Nullable FilterChain filters) {
        this.reader = reader;
        this.morsels = morsels;
        this.columns = columns;
        this.filters = filters;
    }

    public void open(int morsel) {
        reader.open(morsels.applyAsInt(morsel));
    }

    /// Moves to the morsel's next batch in which any row passes the filters, and returns how many do; 0 at the end.
    public int next() {
        while ((rows = reader.next()) > 0) {
            columns.forget();
            if (filters == null) {
                return rows;
            }
            int count = filters.apply(columns, rows);
            if (count > 0) {
                selection = filters.selection();
                return count;
            }
        }
        return 0;
    }

    /// The positions of the rows that passed: [Selections#IDENTITY] if all did. It must not be written to.
    public long selection() {
        return selection;
    }

    /// The rows in the batch before filtering.
    public int rows() {
        return rows;
    }

    /// A column of the batch in the source's format, valid until the next batch.
    ///
    /// Only the `count` rows in `wanted` are right. They are among those that passed, and among those of any
    /// earlier call for this column and batch.
    public ColumnVector column(int column, long wanted, int count) {
        return columns.decoded(column, wanted, count);
    }

    /// The same column in whatever encoding the source has it.
    public ColumnVector storedColumn(int column, long wanted, int count) {
        return columns.stored(column, wanted, count);
    }
}
