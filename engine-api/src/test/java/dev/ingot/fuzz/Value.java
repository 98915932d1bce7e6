package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An expression, and what the generator knows of it.
///
/// @param magnitude no exact number is further from zero, which shows where arithmetic cannot overflow. For floating
///     point it is finite only if the values are quarters, or not finite themselves
/// @param column its name and data, if it is nothing but a column
record Value(Type type, Sql sql, double magnitude, @Nullable Origin column) {
    static final double UNKNOWN = Double.POSITIVE_INFINITY;

    /// @param samples some of its values, for constants that match rows
    /// @param repeats the most rows that have one value
    record Origin(String name, List<Object> samples, long repeats) {}

    Value {
        magnitude = Double.isNaN(magnitude) ? UNKNOWN : magnitude;
        magnitude = type.isExact() ? Math.min(magnitude, type.magnitude()) : magnitude;
    }

    static Value of(Type type, double magnitude, Sql sql) {
        return new Value(type, new Sql.Typed(type, sql), magnitude, null);
    }

    /// @param duckDb null if DuckDB has nothing of the same meaning
    static Value of(Type type, double magnitude, String spark, @Nullable String duckDb, Value... operands) {
        return of(
                type,
                magnitude,
                Sql.either(
                        spark, duckDb, Arrays.stream(operands).map(Value::sql).toArray(Sql[]::new)));
    }

    static Value constant(Type type, @Nullable Object value) {
        return of(type, Constants.magnitude(value), Constants.literal(type, value));
    }

    static Value truth(String template, Sql... parts) {
        return of(Type.BOOLEAN, 0, Sql.of(template, parts));
    }

    static Value column(Type type, double magnitude, Origin origin) {
        return new Value(type, Sql.of(origin.name()), magnitude, origin);
    }

    static Value column(Table.Column column) {
        List<Object> present = column.cells().stream().filter(Objects::nonNull).toList();
        long repeats = present.stream()
                .collect(Collectors.groupingBy(
                        cell -> cell instanceof Double zero ? zero + 0.0 : cell, Collectors.counting()))
                .values()
                .stream()
                .reduce(1L, Math::max);
        double magnitude =
                present.stream().mapToDouble(Constants::magnitude).max().orElse(0);
        return column(column.type(), magnitude, new Origin(column.name(), present, repeats));
    }

    String name() {
        return Objects.requireNonNull(column).name();
    }

    List<Object> samples() {
        return column == null ? List.of() : column.samples();
    }

    long repeats() {
        return column == null ? Integer.MAX_VALUE : column.repeats();
    }

    /// This column, once its rows may have been copied.
    Value repeated() {
        return new Value(type, sql, magnitude, new Origin(name(), samples(), Integer.MAX_VALUE));
    }

    /// This column, read through its relation's alias.
    Value in(String alias) {
        return new Value(type, new Sql.Typed(type, Sql.of(alias + "." + name())), magnitude, column);
    }

    Value within(double bound) {
        return new Value(type, sql, Math.min(magnitude, bound), column);
    }

    /// The expression, safe from being swapped for a simpler one.
    Sql fixed() {
        return sql instanceof Sql.Typed(var _, Sql body) ? body : sql;
    }

    /// Where Spark widens it without being asked, which DuckDB would do otherwise.
    Value widened(Type wider) {
        return type.equals(wider) ? this : of(wider, magnitude, Sql.either("$0", "CAST($0 AS $1)", sql, Sql.of(wider)));
    }

    /// Of another type of its family, or of another exact type; NULL where it does not fit.
    Value as(Type target) {
        boolean fits = !target.isExact() || target.holds(magnitude);
        return type.equals(target) ? this : cast(fits ? "CAST" : "TRY_CAST", target);
    }

    Value cast(String keyword, Type target) {
        // DuckDB rounds to an integer, where Spark cuts.
        String operand = target.is(Family.INTEGER) && !type.is(Family.INTEGER) ? "trunc($0)" : "$0";
        double bound = target.is(Family.FLOATING)
                ? type.scale() == 0 && magnitude < 1 << 20 ? magnitude : UNKNOWN
                : type.isExact() ? Math.ceil(magnitude) : UNKNOWN;
        return of(
                target,
                bound,
                Sql.either(keyword + "($0 AS $1)", keyword + "(" + operand + " AS $1)", sql, Sql.of(target)));
    }

    /// What to compare or sort by. Inside nested values DuckDB puts NULL last, so it is given an image without any.
    Sql comparable() {
        return comparable(type, sql);
    }

    static Sql comparable(Type type, Sql sql) {
        return type.isNested()
                ? Sql.either("$0", type.is(Family.ARRAY) ? "array_image($0)" : "struct_image($0)", sql)
                : sql;
    }

    /// A key of ORDER BY, in any direction. One that breaks ties stays as long as its column.
    Sql sortKey(Dice dice) {
        String direction = dice.pick("", "", " DESC", " NULLS LAST", " DESC NULLS FIRST");
        Sql key = Sql.of("$0" + direction, comparable(type, fixed()));
        return column == null ? key : new Sql.Tied(name(), key);
    }

    static double greatest(Stream<Value> values) {
        return values.mapToDouble(Value::magnitude).max().orElse(0);
    }
}
