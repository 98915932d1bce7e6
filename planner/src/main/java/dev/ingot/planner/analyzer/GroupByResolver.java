package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/// Resolves one GROUP BY: its ordinals, its aliases, ALL, and keys that are given more than once.
///
/// @param selected the first item of each name
record GroupByResolver(GroupBy clause, List<Assignment> items, Scope selected, Resolved input) {
    /// `grouping_id` has a bit for each key.
    private static final int MAX_KEYS_IN_SETS = Long.SIZE;

    QueryBlock.Grouping resolve() {
        List<Expr> keys = new ArrayList<>();
        Map<Meaning, Integer> indexes = new HashMap<>();
        List<Integer> indexOfWritten = new ArrayList<>();
        for (Expr written : writtenKeys()) {
            int index = indexes.computeIfAbsent(Meaning.of(written), _ -> keys.size());
            if (index == keys.size()) {
                if (!clause.sets().isEmpty() && indexOfWritten.size() >= clause.declared()) {
                    throw error(AnalysisErrors.NOT_GROUPED, "GROUPING SETS has a key that the GROUP BY list lacks");
                }
                keys.add(written);
            }
            indexOfWritten.add(index);
        }
        if (!clause.sets().isEmpty() && indexes.size() > MAX_KEYS_IN_SETS) {
            throw error(SqlState.LIMIT_EXCEEDED, "grouping sets can have at most " + MAX_KEYS_IN_SETS + " keys");
        }
        List<List<Integer>> sets =
                Lists.map(clause.sets(), set -> List.copyOf(new TreeSet<>(Lists.map(set, indexOfWritten::get))));
        return new QueryBlock.Grouping(List.copyOf(keys), sets);
    }

    /// Whether a key is the word ALL, which is a keyword only where no column has that name.
    static boolean isAll(Expr key, List<Scope> scopes) {
        return key instanceof UnresolvedColumn column
                && column.parts().size() == 1
                && column.name().equalsIgnoreCase("all")
                && OuterScope.findIn(scopes, column) == null;
    }

    /// The item of the select list that a key stands for, if the key is an ordinal.
    static Optional<Assignment> itemAt(Expr key, List<Assignment> items, Clause clause, Span span) {
        if (!(key instanceof Literal(Integer position, DataType type)) || type != Primitive.INT) {
            return Optional.empty();
        }
        if (position < 1 || position > items.size()) {
            throw new QueryException(
                            AnalysisErrors.POSITION_OUT_OF_RANGE,
                            clause.text() + " position " + position + " is not in the select list, which has "
                                    + items.size() + (items.size() == 1 ? " item" : " items"))
                    .at(span);
        }
        return Optional.of(items.get(position - 1));
    }

    private List<Expr> writtenKeys() {
        List<Scope> scopes = List.of(input.scope(), selected);
        Substitution aliases = Substitution.of(items);
        List<Expr> keys;
        if (clause.keys().size() == 1
                && clause.sets().isEmpty()
                && isAll(clause.keys().getFirst(), scopes)) {
            keys = Lists.filter(Lists.map(items, Assignment::value), value -> !AggregateExpression.isIn(value));
        } else {
            ExpressionResolver resolver = new ExpressionResolver(input.environment(), scopes, Clause.GROUP_BY);
            keys = Lists.map(
                    clause.keys(),
                    key -> itemAt(key, items, Clause.GROUP_BY, clause.span())
                            .map(Assignment::value)
                            .orElseGet(() -> aliases.apply(resolver.resolve(key))));
        }
        List<Expr> spelledOut = Lists.map(keys, key -> withoutAliases(key, aliases));
        spelledOut.forEach(this::check);
        return spelledOut;
    }

    /// An item may read the alias of an earlier one, which may do the same.
    private Expr withoutAliases(Expr key, Substitution aliases) {
        Expr inlined = aliases.apply(key);
        if (inlined.equals(key)) {
            return key;
        }
        inlined.forEach(_ -> input.environment().analysis().countSteps(1));
        return withoutAliases(inlined, aliases);
    }

    private void check(Expr key) {
        if (AggregateExpression.isIn(key)) {
            throw error(AnalysisErrors.MISPLACED_AGGREGATE, "GROUP BY refers to an aggregate of the select list");
        }
        if (WindowExpression.isIn(key)) {
            throw error(AnalysisErrors.INVALID_EXPRESSION, "GROUP BY refers to a window function of the select list");
        }
        if (key.exists(GroupingFunction.class::isInstance)) {
            throw GroupingFunction.misplaced().at(clause.span());
        }
    }

    private QueryException error(SqlState state, String reason) {
        return new QueryException(state, reason).at(clause.span());
    }
}
