package dev.ingot.fuzz;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// What an expression or a query may read, and how much it may cost.
///
/// @param own the values of the current rows: columns, or else keys, aggregates and window functions
/// @param outer the columns of the queries around
/// @param named the CTEs in reach
/// @param rows a bound on the current rows
/// @param budget a bound on the rows of any relation that is made here
/// @param depth how many more queries may nest
record Scope(List<Value> own, List<Value> outer, List<Relation> named, long rows, long budget, int depth) {
    Scope over(List<Value> values, long count) {
        return new Scope(values, outer, named, count, budget, depth);
    }

    Scope withBudget(long most) {
        return new Scope(own, outer, named, rows, Math.max(1, most), depth);
    }

    Scope naming(Relation cte) {
        return new Scope(
                own, outer, Stream.concat(named.stream(), Stream.of(cte)).toList(), rows, budget, depth);
    }

    /// For an expression without subqueries.
    Scope flat() {
        return new Scope(own, outer, named, rows, budget, 0);
    }

    Scope withoutOuter() {
        return new Scope(own, List.of(), named, rows, budget, depth);
    }

    /// For a query in FROM, which sees only the queries around this one.
    Scope deeper() {
        return new Scope(List.of(), outer, named, 1, budget, depth - 1);
    }

    /// For a subquery that is run for each of the current rows.
    Scope correlated() {
        List<Value> visible = Stream.concat(columns().stream(), outer.stream()).toList();
        return new Scope(List.of(), visible, named, 1, Math.max(1, 2 * budget / Math.max(2, rows)), depth - 1);
    }

    List<Value> columns() {
        return own(value -> value.column() != null);
    }

    List<Value> own(Predicate<Value> test) {
        return own.stream().filter(test).toList();
    }
}
