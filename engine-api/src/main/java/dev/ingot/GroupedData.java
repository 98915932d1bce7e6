package dev.ingot;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import java.util.List;

/// The groups of a [DataFrame], which wait for their aggregates.
public final class GroupedData {
    private final DataFrame rows;
    private final List<Column> keys;
    private final List<List<Integer>> sets;

    /// @param sets indexes into `keys`; none for a plain grouping
    GroupedData(DataFrame rows, List<Column> keys, List<List<Integer>> sets) {
        this.rows = rows;
        this.keys = keys;
        this.sets = sets;
    }

    /// A row for each group: its keys, and then these aggregates.
    public DataFrame agg(Column... aggregates) {
        GroupBy groups =
                keys.isEmpty() ? null : new GroupBy(Lists.map(keys, Column::expr), sets, keys.size(), Column.NOWHERE);
        return rows.select(false, Lists.concat(keys, List.of(aggregates)), groups);
    }

    /// A row for each group: its keys, and its number of rows as `count`.
    public DataFrame count() {
        return agg(Functions.count().as("count"));
    }
}
