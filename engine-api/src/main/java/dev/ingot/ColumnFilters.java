package dev.ingot;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/// Puts a scan's filters in the terms of the API. What has no such form is weakened, or left out.
final class ColumnFilters {
    private final Column column;

    private ColumnFilters(Column column) {
        this.column = column;
    }

    static List<ColumnFilter> of(List<ScanFilter> filters, List<Column> columns) {
        return filters.stream()
                .flatMap(filter -> new ColumnFilters(columns.get(filter.column())).translate(filter))
                .distinct()
                .toList();
    }

    private Stream<ColumnFilter> translate(ScanFilter filter) {
        String name = column.name();
        return switch (filter) {
            case ScanFilter.IsNull _ -> Stream.of(new ColumnFilter.IsNull(name));
            case ScanFilter.InRange(var _, Range range, boolean negated) when !negated -> within(range);
            case ScanFilter.InRange(var _, Range range, var _)
            when range.min() == range.max() -> bound(CompareOp.NOT_EQUAL, range.min());
            case ScanFilter.WithinCutoff _ -> Stream.empty();
            case ScanFilter.InKeys keys -> within(keys.keys().range());
            case ScanFilter.InIntegers(var _, List<Long> values, boolean negated)
            when !negated ->
                Stream.of(new ColumnFilter.In(
                        name,
                        values.stream().filter(this::holds).map(this::integer).toList()));
            case ScanFilter.InStrings(var _, List<Bytes> values, boolean negated)
            when !negated && isFlat() -> Stream.of(new ColumnFilter.In(name, Lists.map(values, this::string)));
            case ScanFilter.CompareString(var _, CompareOp op, Bytes value) when isFlat() -> compare(op, string(value));
            case ScanFilter.CompareFloating(var _, CompareOp op, double value)
            when column.type() == Primitive.DOUBLE -> compare(op, value);
            case ScanFilter.CompareFloating(var _, CompareOp op, double value)
            when (float) value == value -> compare(op, (float) value);
            case ScanFilter.Matches matches
            when !matches.negated()
                    && matches.prefix().length() > 0
                    && string(matches.prefix()) instanceof String prefix ->
                Stream.of(new ColumnFilter.StartsWith(name, prefix));
            default -> Stream.of(new ColumnFilter.IsNotNull(name));
        };
    }

    private Stream<ColumnFilter> within(Range range) {
        return range.min() == range.max()
                ? bound(CompareOp.EQUAL, range.min())
                : Stream.concat(
                        bound(CompareOp.GREATER_OR_EQUAL, range.min()), bound(CompareOp.LESS_OR_EQUAL, range.max()));
    }

    private Stream<ColumnFilter> bound(CompareOp op, long value) {
        return value != Long.MIN_VALUE && value != Long.MAX_VALUE && holds(value)
                ? compare(op, integer(value))
                : Stream.empty();
    }

    private Stream<ColumnFilter> compare(CompareOp op, Object value) {
        return Stream.of(new ColumnFilter.Compare(column.name(), ColumnFilter.Operator.valueOf(op.name()), value));
    }

    private boolean isFlat() {
        return !(column.type() instanceof NestedType);
    }

    private boolean holds(long value) {
        return column.type() == Primitive.BOOLEAN
                ? value == 0 || value == 1
                : Encoding.narrowest(new Range(value, value)).width()
                        <= Encoding.plain(column.type()).width();
    }

    private Object integer(long value) {
        return Objects.requireNonNull(JavaValues.toJava(Cells.fromInteger(column.type(), value), column.type()));
    }

    private Object string(Bytes value) {
        return column.type() == Primitive.STRING
                ? new String(value.toArray(), StandardCharsets.UTF_8)
                : value.toArray();
    }
}
