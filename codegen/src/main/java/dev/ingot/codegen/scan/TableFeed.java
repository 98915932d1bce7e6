package dev.ingot.codegen.scan;

import dev.ingot.codegen.pipeline.Source;
import dev.ingot.runtime.scan.ScanCursor;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.Arrays;
import java.util.List;

/// One thread's batches of a [TableInput].
public final class TableFeed extends Source.MorselFeed {
    private final ScanCursor cursor;

    TableFeed(ScanCursor cursor) {
        this.cursor = cursor;
    }

    @Override
    public void open(int morsel) {
        cursor.open(morsel);
    }

    @Override
    public boolean advance() {
        count = cursor.next();
        selection = cursor.selection();
        return count > 0;
    }

    public ColumnVector column(int column, long wanted, int rows) {
        return cursor.column(column, wanted, rows);
    }

    public List<ColumnVector> storedColumns(int[] columns, long wanted, int rows) {
        return Arrays.stream(columns)
                .mapToObj(column -> storedColumn(column, wanted, rows))
                .toList();
    }

    public ColumnVector storedColumn(int column, long wanted, int rows) {
        return cursor.storedColumn(column, wanted, rows);
    }
}
