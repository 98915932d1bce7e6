package dev.ingot.runtime.store;

import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// The rows that a breaker has kept, as a table: their number is exact, and their strings are views.
public final class KeptRows implements TableSource {
    private final List<ColumnFormat> formats;
    private final long rows;
    private final boolean stable;
    private final Function<ScanRequest, TableScan> scans;

    /// @param formats those in which the breaker took its rows, with guarantees that still hold
    public KeptRows(List<ColumnFormat> formats, long rows, Function<ScanRequest, TableScan> scans) {
        this(formats, rows, true, scans);
    }

    /// @param stable whether their strings stay where they are, as they do unless they are read from disk
    public KeptRows(List<ColumnFormat> formats, long rows, boolean stable, Function<ScanRequest, TableScan> scans) {
        this.formats = formats;
        this.rows = rows;
        this.stable = stable;
        this.scans = scans;
    }

    /// The encoding in which values that arrive in `encoding` are kept.
    public static Encoding encodingOf(Encoding encoding) {
        return encoding == Encoding.OFFSETS ? Encoding.VIEWS : encoding;
    }

    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(formats.size());
        for (ColumnFormat format : formats) {
            columns.add(new Column("c" + columns.size(), format.type()));
        }
        return columns;
    }

    @Override
    public ColumnFormat format(int column) {
        ColumnFormat taken = formats.get(column);
        Guarantees known = taken.guarantees();
        return new ColumnFormat(
                taken.type(),
                encodingOf(taken.encoding()),
                taken.dictionary(),
                new Guarantees(
                        known.nullable(), known.range(), known.unique(), known.ascending(), stable || known.stable()));
    }

    @Override
    public long maxRows() {
        return rows;
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(rows, true, formats.size());
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return scans.apply(request);
    }
}
