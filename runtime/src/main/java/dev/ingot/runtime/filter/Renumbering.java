package dev.ingot.runtime.filter;

import dev.ingot.runtime.filter.ScanFilter.CompareColumns;
import dev.ingot.runtime.filter.ScanFilter.CompareFloating;
import dev.ingot.runtime.filter.ScanFilter.CompareString;
import dev.ingot.runtime.filter.ScanFilter.InFloating;
import dev.ingot.runtime.filter.ScanFilter.InIntegers;
import dev.ingot.runtime.filter.ScanFilter.InKeys;
import dev.ingot.runtime.filter.ScanFilter.InRange;
import dev.ingot.runtime.filter.ScanFilter.InStrings;
import dev.ingot.runtime.filter.ScanFilter.IsNotNull;
import dev.ingot.runtime.filter.ScanFilter.IsNull;
import dev.ingot.runtime.filter.ScanFilter.Matches;
import dev.ingot.runtime.filter.ScanFilter.MayContain;
import dev.ingot.runtime.filter.ScanFilter.WithinCutoff;
import java.util.ArrayList;
import java.util.List;

/// Restates filters for a scan that has their columns in other places, such as that of one file of a table.
public final class Renumbering {
    private Renumbering() {}

    /// The same tests, on the columns of the other scan.
    ///
    /// @param places each column's number in that scan, or -1 to leave out the filters on it
    public static List<ScanFilter> of(List<ScanFilter> filters, int[] places) {
        List<ScanFilter> moved = new ArrayList<>();
        for (ScanFilter filter : filters) {
            int column = places[filter.column()];
            if (column < 0 || (filter instanceof CompareColumns pair && places[pair.right()] < 0)) {
                continue;
            }
            moved.add(
                    switch (filter) {
                        case IsNull _ -> new IsNull(column);
                        case IsNotNull _ -> new IsNotNull(column);
                        case InRange old -> new InRange(column, old.range(), old.negated());
                        case InIntegers old -> new InIntegers(column, old.values(), old.negated());
                        case InKeys old -> new InKeys(column, old.keys(), old.optional());
                        case WithinCutoff old -> new WithinCutoff(column, old.cutoff());
                        case CompareFloating old -> new CompareFloating(column, old.op(), old.value());
                        case InFloating old -> new InFloating(column, old.values(), old.negated());
                        case CompareColumns old -> new CompareColumns(column, old.op(), places[old.right()]);
                        case CompareString old -> new CompareString(column, old.op(), old.value());
                        case InStrings old -> new InStrings(column, old.values(), old.negated());
                        case MayContain old -> new MayContain(column, old.fragments());
                        case Matches old ->
                            new Matches(column, old.prefix(), old.infixes(), old.suffix(), old.negated());
                    });
        }
        return moved;
    }
}
