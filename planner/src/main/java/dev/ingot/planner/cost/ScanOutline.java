package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// A scan with the filters that its kernels apply.
public final class ScanOutline extends Outline {
    /// A filter after a selective one still reads much of its column.
    private static final double LEAST_SHARE_READ = 0.1;

    private final Scan scan;
    private final ScanPredicate predicate;
    private final List<KeyFilter> keyFilters;
    private final double tableRows;
    private final double filterCost;

    private ScanOutline(
            Scan scan,
            ScanPredicate predicate,
            List<KeyFilter> keyFilters,
            Estimate estimate,
            double tableRows,
            double rows,
            double filterCost) {
        super(estimate, rows, filterCost + rows * scan.output().size() * Costs.READ_COLUMN);
        this.scan = scan;
        this.predicate = predicate;
        this.keyFilters = keyFilters;
        this.tableRows = tableRows;
        this.filterCost = filterCost;
    }

    /// Filters are put in the order that drops the most rows for the least work.
    static ScanOutline of(Scan scan, ScanPredicate predicate, Estimate table, double kept) {
        record Ranked(ScanFilter filter, double cost, double kept) {}
        List<Ranked> ranked = new ArrayList<>();
        for (ScanFilter filter : predicate.filters()) {
            ColumnFormat format = scan.source().format(scan.columns().get(filter.column()));
            ranked.add(
                    new Ranked(filter, Costs.scanFilter(filter, format), Selectivity.of(filter, scan.output(), table)));
        }
        ranked.sort(Comparator.comparingDouble(filter -> (filter.kept() - 1) / filter.cost()));
        double cost = 0;
        double reaching = 1;
        for (Ranked filter : ranked) {
            cost += table.rows() * Math.max(reaching, LEAST_SHARE_READ) * filter.cost();
            reaching *= filter.kept();
        }
        Estimate estimate = ranked.isEmpty()
                ? table
                : FilterEstimates.of(
                        TableEstimates.inStretch(scan, table, predicate.filters()), predicate.pushed(), kept);
        ScanPredicate ordered =
                new ScanPredicate(Lists.map(ranked, Ranked::filter), predicate.pushed(), predicate.rest());
        return new ScanOutline(scan, ordered, List.of(), estimate, table.rows(), estimate.rows(), cost);
    }

    public Scan scan() {
        return scan;
    }

    public ScanPredicate predicate() {
        return predicate;
    }

    public List<KeyFilter> keyFilters() {
        return keyFilters;
    }

    @Override
    int width() {
        return scan.output().size();
    }

    @Override
    boolean ascendsBy(Attribute column) {
        int index = scan.output().indexOf(column);
        return index >= 0
                && scan.source().format(scan.columns().get(index)).guarantees().ascending();
    }

    @Override
    Outline filtered(KeyFilter filter) {
        if (!scan.output().contains(filter.column())) {
            return this;
        }
        // A filter comes again when its build side turns out to be filtered too, and then only drops more.
        boolean again = Lists.any(keyFilters, filter::isSameAs);
        double added = again ? 0 : Math.max(rows(), tableRows * LEAST_SHARE_READ) * filter.costPerRow();
        // Where whole batches share a key, zone maps skip those that the filter would drop.
        boolean skips = ascendsBy(filter.column())
                && tableRows
                        > QueryResources.DEFAULT_BATCH_ROWS
                                * estimate().of(filter.column()).domain();
        return new ScanOutline(
                scan,
                predicate,
                again ? keyFilters : Lists.concat(keyFilters, List.of(filter)),
                estimate(),
                tableRows,
                rows() * filter.kept(),
                (filterCost + added) * (skips ? filter.kept() : 1));
    }
}
