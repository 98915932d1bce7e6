package dev.ingot.fuzz;

import java.util.List;

/// Makes one random query. It holds what the parts of the grammar share, and leads from each to the others.
final class Generator {
    /// The most rows of any relation in an ordinary query.
    private static final long BUDGET = 1_000;

    private static final int LEAST_DEPTH = Integer.getInteger("fuzz.depth", 0);

    final Dice dice;
    final List<Relation> tables;

    /// Whether to keep to what DuckDB can say too.
    final boolean portable;

    final Values values = new Values(this);
    final Numbers numbers = new Numbers(this);
    final Calls calls = new Calls(this);
    final Predicates predicates = new Predicates(this);
    final Aggregates aggregates = new Aggregates(this);
    final Windows windows = new Windows(this);
    final Subqueries subqueries = new Subqueries(this);
    final Joins joins = new Joins(this);
    final Selects selects = new Selects(this);
    final Queries queries = new Queries(this);

    private final long budget;
    private int names;

    Generator(Dice dice, List<Relation> tables) {
        this.dice = dice;
        this.tables = tables;
        portable = !dice.oneIn(8);
        long largest = tables.stream().mapToLong(Relation::rows).max().orElseThrow();
        boolean large = largest > BUDGET ? dice.oneIn(6 + (int) (largest / 500)) : dice.oneIn(10);
        budget = large || Tables.ALWAYS_LARGE ? Math.max(2 * largest, 20 * BUDGET) : BUDGET;
    }

    Sql query() {
        Scope scope = new Scope(List.of(), List.of(), List.of(), 1, budget, depth());
        return (dice.oneIn(16) ? selects.failing(scope) : queries.any(scope)).sql();
    }

    /// A query takes time by its pipelines, and most faults show in a small one.
    private int depth() {
        return LEAST_DEPTH + (dice.oneIn(20) ? dice.pick(2, 2, 2, 3) : dice.below(2));
    }

    /// Whether the query is to read large tables or make many rows, so that trying every pair could take too long.
    boolean isLarge() {
        return budget > BUDGET;
    }

    /// A name that the query has nowhere else.
    String name(String prefix) {
        return prefix + names++;
    }
}
