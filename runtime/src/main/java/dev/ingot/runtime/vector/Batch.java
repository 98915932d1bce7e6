package dev.ingot.runtime.vector;

import java.util.List;
import java.util.function.Consumer;

/// `rows` rows of some columns, all of them selected.
public record Batch(int rows, List<ColumnVector> columns) {
    /// Gives the rows in order, in batches whose columns of views each point at no more than `mostBytes`. The least
    /// that can be split off is 8 rows.
    public void forEachSlice(long mostBytes, Consumer<Batch> action) {
        if (rows <= Byte.SIZE || fits(mostBytes)) {
            action.accept(this);
            return;
        }
        int half = Math.ceilDiv(rows, 2 * Byte.SIZE) * Byte.SIZE;
        new Batch(half, columns).forEachSlice(mostBytes, action);
        new Batch(rows - half, columns.stream().map(column -> column.from(half)).toList())
                .forEachSlice(mostBytes, action);
    }

    private boolean fits(long mostBytes) {
        for (ColumnVector column : columns) {
            if (column.encoding() == Encoding.VIEWS && viewedBytes(column) > mostBytes) {
                return false;
            }
        }
        return true;
    }

    private long viewedBytes(ColumnVector views) {
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += views.isNull(row) ? 0 : Views.length(views.values() + (long) row * Views.BYTES);
        }
        return bytes;
    }
}
