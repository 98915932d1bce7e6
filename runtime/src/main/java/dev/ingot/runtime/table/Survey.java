package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads every row of a table, in parallel, and measures each column: its range, order, NULLs and distinct values, a
/// zone for each batch, and a sample.
public final class Survey {
    private final List<ColumnFormat> formats;
    private final Pass pass;
    private final Sampling sampling;
    private final SortedMap<Integer, Morsel> morsels = new ConcurrentSkipListMap<>();
    private final List<List<ColumnGauge>> gauges = new ArrayList<>();

    private static final class Morsel {
        final List<Findings> columns = new ArrayList<>();
        long rows;
    }

    /// What a morsel holds of one column.
    private static final class Findings {
        final List<Zone> zones = new ArrayList<>();
        final List<@Nullable Object> sample = new ArrayList<>();
        Extent extent = Extent.EMPTY;
    }

    Survey(List<ColumnFormat> formats, long expectedRows, Pass pass) {
        this.formats = formats;
        this.pass = pass.inBatchesOf(RowGroupScan.ZONE_ROWS);
        this.sampling = Sampling.of(expectedRows);
        this.pass.runOverAll(formats.size(), scratch -> {
            List<ColumnGauge> own = formats.stream()
                    .map(format -> new ColumnGauge(format, scratch, RowGroupScan.ZONE_ROWS))
                    .toList();
            gauges.add(own);
            return (morsel, reader) -> morsels.put(morsel, measure(morsel, reader, own));
        });
    }

    /// Statistics of any source, as good as those of a loaded table.
    public static TableStatistics analyze(TableSource source, QueryResources resources) {
        List<ColumnFormat> formats = IntStream.range(0, source.columns().size())
                .mapToObj(source::format)
                .toList();
        Survey survey = new Survey(formats, source.statistics().rows(), new Pass(source::scan, resources));
        List<ColumnStatistics> columns = IntStream.range(0, formats.size())
                .mapToObj(column ->
                        survey.summary(column).statistics(formats.get(column).type()))
                .toList();
        return new TableStatistics(survey.rows(), true, columns);
    }

    private Morsel measure(int position, BatchReader reader, List<ColumnGauge> own) {
        Morsel morsel = new Morsel();
        formats.forEach(_ -> morsel.columns.add(new Findings()));
        for (int rows = reader.next(); rows > 0; rows = reader.next()) {
            long[] picked = sampling.pick(DistinctSketch.mix(position) + morsel.rows, rows)
                    .toArray();
            for (int column = 0; column < formats.size(); column++) {
                DataType type = formats.get(column).type();
                ColumnVector vector = reader.column(column, Selections.IDENTITY, rows);
                Extent extent = own.get(column).measure(vector, rows);
                Findings findings = morsel.columns.get(column);
                findings.extent = findings.extent.then(extent);
                findings.zones.add(extent.zone(type));
                for (int i = 0; i < picked.length && !(type instanceof NestedType); i++) {
                    findings.sample.add(Cells.get(type, vector, (int) picked[i]));
                }
            }
            morsel.rows += rows;
        }
        return morsel;
    }

    long rows() {
        return morsels.values().stream().mapToLong(morsel -> morsel.rows).sum();
    }

    /// One zone for each batch, in row order.
    List<Zone> zones(int column) {
        return morsels.values().stream()
                .flatMap(morsel -> morsel.columns.get(column).zones.stream())
                .toList();
    }

    ColumnSummary summary(int column) {
        Extent extent = Extent.EMPTY;
        List<@Nullable Object> sample = new ArrayList<>();
        for (Morsel morsel : morsels.values()) {
            extent = extent.then(morsel.columns.get(column).extent);
            sample.addAll(morsel.columns.get(column).sample);
        }
        DistinctSketch sketch = gauges.stream()
                .map(own -> own.get(column).sketch())
                .reduce(DistinctSketch::union)
                .orElseGet(DistinctSketch::new);
        // The sample is too large when a source had more rows than it expected.
        ColumnSummary summary =
                ColumnSummary.of(extent, sketch, sample.size() > 2 * Sampling.ROWS ? Sampling.thin(sample) : sample);
        return new DistinctCounter(pass, column, formats.get(column)).refine(summary);
    }
}
