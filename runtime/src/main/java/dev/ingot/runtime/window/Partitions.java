package dev.ingot.runtime.window;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.sort.RowColumn;
import dev.ingot.runtime.sort.RowLayout;
import dev.ingot.runtime.sort.SortKey;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A window's sorted rows, and where each partition and each group of peers starts among them. Thread-safe.
public final class Partitions {
    private final RowPage rows;
    private final RowLayout layout;
    private final List<SortKey> keys;
    private final QueryResources resources;
    private final Marks starts;
    private @Nullable Marks peers;

    /// @param keys those that the rows are sorted by, of which the first `partitionKeys` tell partitions apart
    public Partitions(RowPage rows, RowLayout layout, List<SortKey> keys, int partitionKeys, QueryResources resources) {
        if (rows.rows() >= Integer.MAX_VALUE) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "a window takes fewer than " + Integer.MAX_VALUE + " rows");
        }
        this.rows = rows;
        this.layout = layout;
        this.keys = keys;
        this.resources = resources;
        this.starts = changes(keys.subList(0, partitionKeys));
    }

    public RowPage rows() {
        return rows;
    }

    /// The first row of each group of peers: rows of one partition that tie on its order.
    public synchronized Marks peers() {
        if (peers == null) {
            peers = changes(keys);
        }
        return peers;
    }

    /// The rows in which a boolean column is true.
    public Marks whereTrue(int column) {
        RowColumn truths = column(column);
        return Marks.of(
                count(),
                (first, count, marked) -> {
                    for (int i = 0; i < count; i++) {
                        marked[i] = !truths.isNull(first + i) && truths.low(first + i) != 0;
                    }
                },
                resources);
    }

    /// The edge of a RANGE frame at which the last key reaches the current row's `base` column plus `delta`.
    public FrameEdge valueEdge(int base, BigInteger delta) {
        SortKey order = keys.getLast();
        return new ValueEdge(order, column(order.column()), column(base), Int128.low(delta), Int128.high(delta));
    }

    int count() {
        return (int) rows.rows();
    }

    long address(int row) {
        return rows.address() + (long) row * rows.stride();
    }

    Marks starts() {
        return starts;
    }

    private RowColumn column(int column) {
        return RowColumn.of(rows, layout, column);
    }

    private Marks changes(List<SortKey> compared) {
        return Marks.of(
                count(),
                (first, count, marked) -> {
                    marked[0] = first == 0;
                    compared.forEach(key -> column(key.column()).markChanges(first, count, marked));
                },
                resources);
    }
}
