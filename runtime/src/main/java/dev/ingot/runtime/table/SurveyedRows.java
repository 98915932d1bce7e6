package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Row groups with their zone maps, and what was measured of each column.
public final class SurveyedRows {
    private final long rows;
    private final List<RowGroup> groups;
    private final List<ColumnFormat> layouts;
    private final List<ColumnSummary> summaries;

    private SurveyedRows(long rows, List<RowGroup> groups, List<ColumnFormat> layouts, List<ColumnSummary> summaries) {
        this.rows = rows;
        this.groups = groups;
        this.layouts = layouts;
        this.summaries = summaries;
    }

    /// Surveys groups whose columns have the types, encodings and dictionaries of `layouts`.
    public static SurveyedRows measure(List<ColumnFormat> layouts, List<RowGroup> groups, QueryResources resources) {
        long rows = groups.stream().mapToLong(RowGroup::rows).sum();
        Survey survey = new Survey(layouts, rows, new Pass(request -> new RowGroupScan(groups, request), resources));
        // A survey's batches are as large as zones, and so are the zones of these groups, in order.
        List<List<Zone>> zones =
                IntStream.range(0, layouts.size()).mapToObj(survey::zones).toList();
        List<RowGroup> mapped = new ArrayList<>();
        int nextZone = 0;
        for (RowGroup group : groups) {
            int from = nextZone;
            int to = from + Math.ceilDiv(group.rows(), RowGroupScan.ZONE_ROWS);
            List<ZoneMap> maps = zones.stream()
                    .map(column -> new ZoneMap(column.subList(from, to)))
                    .toList();
            mapped.add(new RowGroup(group.rows(), group.columns(), maps));
            nextZone = to;
        }
        return new SurveyedRows(
                rows,
                mapped,
                layouts,
                IntStream.range(0, layouts.size()).mapToObj(survey::summary).toList());
    }

    /// These rows followed by those of `next`.
    SurveyedRows then(SurveyedRows next) {
        List<ColumnFormat> commonLayouts = new ArrayList<>();
        List<ColumnSummary> commonSummaries = new ArrayList<>();
        for (int column = 0; column < layouts.size(); column++) {
            commonLayouts.add(common(layouts.get(column), next.layouts.get(column)));
            commonSummaries.add(summaries.get(column).then(next.summaries.get(column)));
        }
        List<RowGroup> allGroups =
                Stream.concat(groups.stream(), next.groups.stream()).toList();
        return new SurveyedRows(rows + next.rows, allGroups, commonLayouts, commonSummaries);
    }

    private static ColumnFormat common(ColumnFormat first, ColumnFormat second) {
        if (first.dictionary() != second.dictionary()) {
            return ColumnFormat.plain(first.type());
        }
        return first.encoding().width() >= second.encoding().width() ? first : second;
    }

    long rows() {
        return rows;
    }

    List<RowGroup> groups() {
        return groups;
    }

    ColumnFormat format(int column) {
        ColumnFormat layout = layouts.get(column);
        return new ColumnFormat(
                layout.type(),
                layout.encoding(),
                layout.dictionary(),
                summaries.get(column).guarantees(layout.type()));
    }

    TableStatistics statistics() {
        List<ColumnStatistics> columns = IntStream.range(0, layouts.size())
                .mapToObj(column ->
                        summaries.get(column).statistics(layouts.get(column).type()))
                .toList();
        return new TableStatistics(rows, true, columns);
    }
}
