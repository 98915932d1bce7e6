package dev.ingot.runtime.scan;

import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.RandomColumn;
import dev.ingot.runtime.vector.RandomVectors;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// A source whose every batch has another size and other encodings, and which holds only the rows that are asked for.
/// Each morsel is the whole table.
final class ShiftingSource implements TableSource, TableScan, BatchReader {
    /// For each column, how many rows have been asked of it.
    final long[] rowsRead;

    private final RandomVectors vectors;
    private final List<RandomColumn> columns;
    private final List<ColumnFormat> formats = new ArrayList<>();
    private final Map<Integer, List<Object>> tableEntries = new HashMap<>();
    private int batchRows;
    private int start;
    private int end;

    ShiftingSource(RandomVectors vectors, List<RandomColumn> columns) {
        this.vectors = vectors;
        this.columns = columns;
        rowsRead = new long[columns.size()];
        for (RandomColumn column : columns) {
            if (column.type() == Primitive.STRING && vectors.random().nextInt(3) == 0) {
                List<Object> entries = column.values().stream()
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList();
                tableEntries.put(formats.size(), entries);
                Dictionary dictionary = vectors.dictionary(column.type(), entries, true);
                formats.add(new ColumnFormat(column.type(), Encoding.INT32, dictionary, Guarantees.NONE));
            } else {
                formats.add(ColumnFormat.plain(column.type()));
            }
        }
    }

    /// The number in the table of the current batch's first row.
    int start() {
        return start;
    }

    @Override
    public List<Column> columns() {
        return columns.stream().map(column -> new Column("c", column.type())).toList();
    }

    @Override
    public ColumnFormat format(int column) {
        return formats.get(column);
    }

    @Override
    public long maxRows() {
        return columns.getFirst().values().size();
    }

    @Override
    public TableStatistics statistics() {
        return new TableStatistics(maxRows(), true, Collections.nCopies(columns.size(), ColumnStatistics.UNKNOWN));
    }

    @Override
    public TableScan scan(ScanRequest request) {
        batchRows = request.resources().batchRows();
        return this;
    }

    @Override
    public int morselCount() {
        return 1;
    }

    @Override
    public BatchReader reader() {
        return this;
    }

    @Override
    public void open(int morsel) {
        end = 0;
    }

    @Override
    public int next() {
        start = end;
        int rows = vectors.random().nextBoolean()
                ? batchRows
                : 1 + vectors.random().nextInt(batchRows);
        end = (int) Math.min(maxRows(), start + (long) rows);
        return end - start;
    }

    @Override
    public ColumnVector column(int column, long selection, int count) {
        rowsRead[column] += count;
        BitSet wanted = new BitSet();
        for (int i = 0; i < count; i++) {
            wanted.set(Selections.get(selection, i));
        }
        List<Object> values = columns.get(column).values().subList(start, end);
        Dictionary dictionary = formats.get(column).dictionary();
        return dictionary != null && vectors.random().nextInt(8) > 0
                ? vectors.coded(dictionary, tableEntries.get(column), values, wanted::get)
                : vectors.any(columns.get(column).type(), values, wanted::get);
    }
}
