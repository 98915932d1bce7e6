package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Guarantees;
import java.util.List;

/// Estimates for the rows of a table, from as much as its statistics tell.
final class TableEstimates {
    /// The share of NULLs in a column that may have some and whose statistics do not say.
    private static final double UNKNOWN_NULLS = 0.02;

    private TableEstimates() {}

    static Estimate of(Scan scan) {
        TableStatistics statistics = scan.source().statistics();
        double rows = Math.max(1, statistics.rows());
        List<ColumnEstimate.Table> table = scan.output().isEmpty()
                ? List.of()
                : List.of(new ColumnEstimate.Table(scan.output().getFirst().id(), rows));
        return Estimate.byPosition(rows, scan.output(), index -> {
            int column = scan.columns().get(index);
            return column(statistics.columns().get(column), scan.source().format(column), rows, table);
        });
    }

    /// A range of an ascending key is one stretch of the table, which has as small a share of the values of every other
    /// ascending column: a year of days has few weeks.
    static Estimate inStretch(Scan scan, Estimate table, List<ScanFilter> filters) {
        ScanFilter stretch = filters.stream()
                .filter(filter -> isKeyRange(scan, filter)
                        && guarantees(scan, filter.column()).ascending())
                .findFirst()
                .orElse(null);
        if (stretch == null) {
            return table;
        }
        double share = Selectivity.of(stretch, scan.output(), table);
        return Estimate.byPosition(table.rows(), scan.output(), index -> {
            ColumnEstimate whole = table.of(scan.output().get(index));
            return guarantees(scan, index).ascending() && !Lists.any(filters, filter -> filter.column() == index)
                    ? whole.narrowed(share, whole.range())
                    : whole;
        });
    }

    /// Whether a filter tests a unique column against a range.
    static boolean isKeyRange(Scan scan, ScanFilter filter) {
        return filter instanceof ScanFilter.InRange(int column, var _, boolean negated)
                && !negated
                && guarantees(scan, column).unique();
    }

    private static Guarantees guarantees(Scan scan, int column) {
        return scan.source().format(scan.columns().get(column)).guarantees();
    }

    private static ColumnEstimate column(
            ColumnStatistics statistics, ColumnFormat format, double rows, List<ColumnEstimate.Table> table) {
        Guarantees guarantees = format.guarantees();
        Range range = guarantees.range();
        if (format.type().carrier().isInteger() && statistics.min() != null && statistics.max() != null) {
            long min = Cells.toInteger(statistics.min());
            long max = Cells.toInteger(statistics.max());
            range = min <= max ? new Range(min, max) : range;
        }
        double nulls = statistics.nulls().isPresent()
                ? Math.min(1, statistics.nulls().getAsLong() / rows)
                : guarantees.nullable() ? UNKNOWN_NULLS : 0;
        double distinct = range == null ? rows : Math.min(rows, (double) range.size());
        boolean counted = true;
        if (guarantees.unique()) {
            distinct = rows;
        } else if (statistics.distinct().isPresent()) {
            double claimed = (double) statistics.distinct().getAsLong();
            // A source that has seen no rows and claims a full range is only repeating the bound.
            counted = range == null
                    || claimed < distinct * (1 - nulls) - 1
                    || !statistics.sample().isEmpty();
            distinct = Math.clamp(claimed, 1, distinct);
        } else if (format.dictionary() != null) {
            distinct = Math.clamp(format.dictionary().size(), 1, distinct);
        } else {
            counted = false;
        }
        return new ColumnEstimate(distinct, distinct, counted, nulls, range, table);
    }
}
