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
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// The filters of one scan, with their constants off the heap and their kernels chosen. Threads share it.
public final class BoundFilters {
    private final List<ScanFilter> filters;
    private final List<Condition> conditions = new ArrayList<>();
    private final Allocator allocator;

    /// Binds `filters` to columns of the given formats, numbered as the filters number them.
    public BoundFilters(List<ScanFilter> filters, List<ColumnFormat> formats, Allocator allocator) {
        this.filters = filters;
        this.allocator = allocator;
        Arena constants = new Arena(allocator);
        for (ScanFilter filter : filters) {
            Dictionary dictionary = formats.get(filter.column()).dictionary();
            // A cutoff's values are bound only once it has some, by when it has settled on NULLs.
            conditions.add(bind(
                    filter,
                    matcher -> new ValueCondition(filter.column(), matcher, dictionary, filter.passesNull()),
                    constants));
        }
    }

    /// The filters for one thread, whose batches have at most `batchRows` rows.
    public FilterChain chain(int batchRows) {
        List<FilterStep> steps = new ArrayList<>();
        for (int i = 0; i < filters.size(); i++) {
            steps.add(new FilterStep(conditions.get(i).forThread(), isOptional(filters.get(i))));
        }
        return new FilterChain(steps, allocator, batchRows);
    }

    private static boolean isOptional(ScanFilter filter) {
        return filter instanceof WithinCutoff
                || filter instanceof MayContain
                || (filter instanceof InKeys keys && keys.optional());
    }

    private Condition bind(ScanFilter filter, Function<ValueMatcher, Condition> onValues, Arena constants) {
        return switch (filter) {
            case IsNull(int column) -> new NullCondition(column, true);
            case IsNotNull(int column) -> new NullCondition(column, false);
            case CompareColumns(int left, CompareOp op, int right) -> new ColumnsCondition(left, op, right);
            // Each thread binds its own, so the constants cannot share an arena.
            case WithinCutoff(int column, Cutoff cutoff) ->
                new CutoffCondition(
                        cutoff,
                        bound -> bound.values() == null
                                ? new NullCondition(column, true)
                                : bind(bound.values(), onValues, new Arena(allocator)));
            case InRange(var _, Range range, boolean negated) ->
                onValues.apply(IntegerMatchers.of(range).negatedIf(negated));
            case InIntegers(var _, var values, boolean negated) ->
                onValues.apply(IntegerMatchers.of(values, constants).negatedIf(negated));
            case InKeys(var _, KeySet keys, var _) -> onValues.apply(IntegerMatchers.of(keys));
            case CompareFloating(var _, CompareOp op, double value) -> onValues.apply(FloatingMatcher.of(op, value));
            case InFloating(var _, var values, boolean negated) ->
                onValues.apply(FloatingMatcher.anyOf(values).negatedIf(negated));
            case CompareString(var _, CompareOp op, Bytes value) -> onValues.apply(compareString(op, value, constants));
            case InStrings(var _, var values, boolean negated) ->
                onValues.apply(new StringSetMatcher(values, constants).negatedIf(negated));
            case MayContain(var _, var fragments) -> onValues.apply(new FragmentMatcher(fragments, constants));
            case Matches matches -> onValues.apply(new PatternMatcher(matches, constants).negatedIf(matches.negated()));
        };
    }

    private static ValueMatcher compareString(CompareOp op, Bytes value, Arena constants) {
        return op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL
                ? new StringSetMatcher(List.of(value), constants).negatedIf(op == CompareOp.NOT_EQUAL)
                : new StringOrderMatcher(op, Literal.of(value, constants));
    }
}
