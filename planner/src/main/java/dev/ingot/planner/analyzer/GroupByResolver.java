package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Arithmetic;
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
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.Operators;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/// Resolves one GROUP BY: its ordinals, its aliases, ALL, and keys that are given more than once.
record GroupByResolver(GroupBy clause, List<Assignment> items, Scope selected, Resolved input) {
    /// `grouping_id` has a bit for each key.
    private static final int MAX_KEYS_IN_SETS = Long.SIZE;

    QueryBlock.Grouping resolve() {
        Map<Expr, Integer> indexes = new LinkedHashMap<>();
        List<Integer> indexOfWritten = new ArrayList<>();
        for (Expr written : writtenKeys()) {
            Expr key = spelledAsIn(indexes.keySet(), written);
            if (!indexes.containsKey(key) && !clause.sets().isEmpty() && indexOfWritten.size() >= clause.declared()) {
                throw error(AnalysisErrors.NOT_GROUPED, "GROUPING SETS has a key that the GROUP BY list lacks");
            }
            indexes.putIfAbsent(key, indexes.size());
            indexOfWritten.add(indexes.get(key));
        }
        if (!clause.sets().isEmpty() && indexes.size() > MAX_KEYS_IN_SETS) {
            throw error(SqlState.LIMIT_EXCEEDED, "grouping sets can have at most " + MAX_KEYS_IN_SETS + " keys");
        }
        List<List<Integer>> sets =
                Lists.map(clause.sets(), set -> List.copyOf(new TreeSet<>(Lists.map(set, indexOfWritten::get))));
        return new QueryBlock.Grouping(List.copyOf(indexes.keySet()), sets);
    }

    /// `b + a` is the key `a + b`, and likewise for a product. Any other expression stays as it is.
    static Expr spelledAsIn(Set<Expr> keys, Expr expr) {
        if (expr instanceof Arithmetic(ArithmeticOp op, Expr first, Expr second, var _)
                && (op == ArithmeticOp.ADD || op == ArithmeticOp.MULTIPLY)) {
            Expr swapped = new Arithmetic(op, second, first, Operators.arithmetic(op, second.type(), first.type()));
            return keys.contains(swapped) ? swapped : expr;
        }
        return expr;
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
        keys.forEach(key -> check(key, aliases));
        return keys;
    }

    private void check(Expr key, Substitution aliases) {
        if (AggregateExpression.isIn(key)) {
            throw error(AnalysisErrors.MISPLACED_AGGREGATE, "GROUP BY refers to an aggregate of the select list");
        }
        if (key.exists(GroupingFunction.class::isInstance)) {
            throw GroupingFunction.misplaced().at(clause.span());
        }
        if (!aliases.apply(key).equals(key)) {
            throw QueryException.unsupported("grouping by an item that reads another item's alias")
                    .at(clause.span());
        }
    }

    private QueryException error(SqlState state, String reason) {
        return new QueryException(state, reason).at(clause.span());
    }
}
