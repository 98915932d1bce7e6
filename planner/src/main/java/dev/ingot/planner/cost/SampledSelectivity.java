package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Tries a scan's filters on the table's sample, which sees the skew, correlation and patterns that formulas miss.
final class SampledSelectivity {
    /// This many passing rows fix the share to within an eighth or so, and the rest of the sample is left unread.
    private static final int ENOUGH_HITS = 48;

    private static final int TOO_FEW_HITS = 5;
    /// Steps of this prime visit every row, and early ones are spread over the table even if that is sorted.
    private static final int STEP = 7919;

    private final Scan scan;
    private final TableStatistics statistics;

    private SampledSelectivity(Scan scan) {
        this.scan = scan;
        this.statistics = scan.source().statistics();
    }

    /// The share of rows that pass all the filters.
    static double of(Scan scan, List<ScanFilter> filters, Estimate table) {
        return new SampledSelectivity(scan).measure(filters, table);
    }

    private double measure(List<ScanFilter> filters, Estimate table) {
        ScanFilter keyRange = filters.size() > 1
                ? filters.stream().filter(this::isKeyRange).findFirst().orElse(null)
                : null;
        return keyRange == null
                ? together(filters, table)
                : within(keyRange, Lists.filter(filters, filter -> !filter.equals(keyRange)), table);
    }

    private boolean isKeyRange(ScanFilter filter) {
        return TableEstimates.isKeyRange(scan, filter)
                && !sample(filter.column()).isEmpty();
    }

    /// A range of keys is seldom independent of the other filters: a month that is asked for lies among the days that
    /// have sales. So it keeps the share of their rows that it does in the sample, or all if the sample has none.
    private double within(ScanFilter keyRange, List<ScanFilter> others, Estimate table) {
        List<IntPredicate> tests = others.stream()
                .filter(filter -> !sample(filter.column()).isEmpty())
                .map(this::test)
                .filter(Objects::nonNull)
                .toList();
        IntPredicate inRange = Objects.requireNonNull(test(keyRange));
        int size = sample(keyRange.column()).size();
        double hits = 1;
        double inside = 1;
        for (int row = 0; row < size; row++) {
            if (passes(tests, row)) {
                hits++;
                inside += inRange.test(row) ? 1 : 0;
            }
        }
        return Math.min(Selectivity.of(keyRange, scan.output(), table), together(others, table) * inside / hits);
    }

    private double together(List<ScanFilter> filters, Estimate table) {
        List<IntPredicate> tests = new ArrayList<>();
        int size = Integer.MAX_VALUE;
        double tested = 1;
        double untested = 1;
        for (ScanFilter filter : filters) {
            double byFormula = Selectivity.of(filter, scan.output(), table);
            int sampled = sample(filter.column()).size();
            IntPredicate test = sampled == 0 ? null : test(filter);
            if (test == null) {
                untested *= byFormula;
            } else {
                tests.add(test);
                tested *= byFormula;
                size = Math.min(size, sampled);
            }
        }
        return tests.isEmpty() ? untested : untested * share(tests, size, tested);
    }

    private double share(List<IntPredicate> tests, int size, double byFormula) {
        int hits = 0;
        int tried = 0;
        for (int row = 0; tried < size && hits < ENOUGH_HITS; tried++, row = (row + STEP) % size) {
            hits += passes(tests, row) ? 1 : 0;
        }
        return hits >= TOO_FEW_HITS || size >= statistics.rows()
                ? (double) hits / tried
                : Math.clamp(byFormula, hits / (3.0 * size), Math.min(1, (hits + 2.0) / size));
    }

    private static boolean passes(List<IntPredicate> tests, int row) {
        for (int i = 0; i < tests.size(); i++) {
            if (!tests.get(i).test(row)) {
                return false;
            }
        }
        return true;
    }

    /// Null for a filter that is left to the formulas.
    private @Nullable IntPredicate test(ScanFilter filter) {
        int column = filter.column();
        List<@Nullable Object> values = sample(column);
        if (filter instanceof ScanFilter.CompareColumns(var _, CompareOp op, int right)) {
            List<@Nullable Object> others = sample(right);
            return others.size() != values.size() ? null : row -> compare(values.get(row), op, others.get(row));
        }
        Predicate<Object> test = scan.output().get(column).type() == Primitive.BINARY ? null : valueTest(filter);
        return test == null
                ? null
                : row -> {
                    Object value = values.get(row);
                    return value != null && test.test(value);
                };
    }

    private static boolean compare(@Nullable Object left, CompareOp op, @Nullable Object right) {
        return left != null && right != null && op.holds(Long.compare(Cells.toInteger(left), Cells.toInteger(right)));
    }

    private static @Nullable Predicate<Object> valueTest(ScanFilter filter) {
        return switch (filter) {
            case ScanFilter.InRange(var _, Range range, boolean negated) ->
                value -> {
                    long carried = Cells.toInteger(value);
                    return (range.min() <= carried && carried <= range.max()) != negated;
                };
            case ScanFilter.InIntegers(var _, List<Long> values, boolean negated) -> {
                Set<Long> wanted = new HashSet<>(values);
                yield value -> wanted.contains(Cells.toInteger(value)) != negated;
            }
            case ScanFilter.CompareFloating(var _, CompareOp op, double constant) ->
                value -> op.holds(Double.compare(((Number) value).doubleValue(), constant));
            case ScanFilter.InFloating(var _, List<Double> values, boolean negated) ->
                value -> values.contains(((Number) value).doubleValue()) != negated;
            case ScanFilter.CompareString(var _, CompareOp op, Bytes constant) -> {
                String text = text(constant);
                yield value -> op.holds(((String) value).compareTo(text));
            }
            case ScanFilter.InStrings(var _, List<Bytes> values, boolean negated) -> {
                Set<Object> wanted = new HashSet<>(Lists.map(values, SampledSelectivity::text));
                yield value -> wanted.contains(value) != negated;
            }
            case ScanFilter.Matches pattern -> patternTest(pattern);
            case ScanFilter.IsNull _,
                    ScanFilter.IsNotNull _,
                    ScanFilter.CompareColumns _,
                    ScanFilter.InKeys _,
                    ScanFilter.MayContain _,
                    ScanFilter.WithinCutoff _ -> null;
        };
    }

    private static Predicate<Object> patternTest(ScanFilter.Matches pattern) {
        String prefix = text(pattern.prefix());
        String suffix = text(pattern.suffix());
        List<String> infixes = Lists.map(pattern.infixes(), SampledSelectivity::text);
        return value -> {
            String text = (String) value;
            int next = text.startsWith(prefix) && text.endsWith(suffix) ? prefix.length() : -1;
            for (int i = 0; next >= 0 && i < infixes.size(); i++) {
                int found = text.indexOf(infixes.get(i), next);
                next = found < 0 ? -1 : found + infixes.get(i).length();
            }
            return (next >= 0) != pattern.negated();
        };
    }

    private static String text(Bytes bytes) {
        return new String(bytes.toArray(), StandardCharsets.UTF_8);
    }

    private List<@Nullable Object> sample(int column) {
        return statistics.columns().get(scan.columns().get(column)).sample();
    }
}
