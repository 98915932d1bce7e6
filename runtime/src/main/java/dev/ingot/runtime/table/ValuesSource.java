package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// A table of constants, as VALUES gives. It holds no memory: each scan writes the constants out.
public final class ValuesSource implements TableSource {
    private final List<Column> columns;
    private final List<List<@Nullable Object>> rows;
    private final List<ColumnFormat> formats = new ArrayList<>();
    private final TableStatistics statistics;

    /// Measures rows of constants as [DataType] describes them, one for each column.
    public ValuesSource(List<Column> columns, List<? extends List<? extends @Nullable Object>> rows) {
        this.columns = List.copyOf(columns);
        this.rows = rows.stream().<List<@Nullable Object>>map(ArrayList::new).toList();
        List<List<@Nullable Object>> sample = Sampling.thin(this.rows);
        List<ColumnStatistics> measured = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            measured.add(measure(columns.get(column).type(), valuesOf(this.rows, column), valuesOf(sample, column)));
        }
        this.statistics = new TableStatistics(rows.size(), true, List.copyOf(measured));
    }

    private static List<@Nullable Object> valuesOf(List<List<@Nullable Object>> rows, int column) {
        List<@Nullable Object> values = new ArrayList<>(rows.size());
        rows.forEach(row -> values.add(row.get(column)));
        return values;
    }

    /// Adds the next column's format, and returns its statistics.
    private ColumnStatistics measure(DataType type, List<@Nullable Object> values, List<@Nullable Object> sample) {
        if (type instanceof NestedType) {
            formats.add(ColumnFormat.plain(type));
            return new ColumnStatistics(
                    OptionalLong.empty(), OptionalLong.of(Collections.frequency(values, null)), null, null, List.of());
        }
        TreeSet<Object> distinct = new TreeSet<>(Cells::compare);
        long nulls = 0;
        boolean ascending = true;
        for (Object value : values) {
            if (value == null) {
                nulls++;
            } else {
                ascending &= distinct.isEmpty() || Cells.compare(distinct.last(), value) <= 0;
                distinct.add(value);
            }
        }
        Object min = distinct.isEmpty() ? null : distinct.first();
        Object max = distinct.isEmpty() ? null : distinct.last();
        Range range = type.carrier().isInteger() && min != null && max != null
                ? new Range(Cells.toInteger(min), Cells.toInteger(max))
                : null;
        Guarantees guarantees =
                new Guarantees(nulls > 0, range, distinct.size() == values.size(), ascending && nulls == 0, false);
        formats.add(new ColumnFormat(type, Encoding.plain(type), null, guarantees));
        return new ColumnStatistics(OptionalLong.of(distinct.size()), OptionalLong.of(nulls), min, max, sample);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public ColumnFormat format(int column) {
        return formats.get(column);
    }

    @Override
    public long maxRows() {
        return rows.size();
    }

    @Override
    public TableStatistics statistics() {
        return statistics;
    }

    @Override
    public TableScan scan(ScanRequest request) {
        Arena arena = new Arena(request.resources().allocator());
        List<StoredColumn> stored = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            stored.add(StoredColumn.of(Cells.vectorOf(columns.get(column).type(), valuesOf(rows, column), arena)));
        }
        return new RowGroupScan(List.of(new RowGroup(rows.size(), stored)), request);
    }
}
