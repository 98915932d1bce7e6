package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.parser.SparkSqlParser.EmptySetContext;
import dev.ingot.planner.parser.SparkSqlParser.GroupByContext;
import dev.ingot.planner.parser.SparkSqlParser.GroupingElementContext;
import dev.ingot.planner.parser.SparkSqlParser.GroupingKeysContext;
import dev.ingot.planner.parser.SparkSqlParser.GroupingSetsContext;
import dev.ingot.planner.parser.SparkSqlParser.RollupOrCubeContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Builds one GROUP BY. Each element stands for a list of sets, and elements side by side multiply.
final class GroupByBuilder extends SparkSqlBaseVisitor<List<List<Integer>>> {
    private static final int MAX_SETS = 1 << 16;
    private static final List<List<Integer>> ONLY_THE_EMPTY_SET = List.of(List.of());

    private final ExpressionBuilder expressions;
    private final GroupByContext clause;
    private final List<Expr> keys = new ArrayList<>();

    GroupByBuilder(ExpressionBuilder expressions, GroupByContext clause) {
        this.expressions = expressions;
        this.clause = clause;
    }

    GroupBy build() {
        List<GroupingElementContext> elements = clause.groupingElement();
        Span span = Syntax.span(clause);
        if (clause.kind != null) {
            List<List<Integer>> sets = rollupOrCube(clause.CUBE() != null, elements);
            return new GroupBy(keys, sets, keys.size(), span);
        }
        if (clause.groupingSets() != null) {
            elements.forEach(this::singleSet);
            int declared = keys.size();
            return new GroupBy(keys, visit(clause.groupingSets()), declared, span);
        }
        if (elements.stream().allMatch(GroupByBuilder::isSingleSet)) {
            elements.forEach(this::visit);
            return new GroupBy(keys, List.of(), keys.size(), span);
        }
        List<List<Integer>> sets = ONLY_THE_EMPTY_SET;
        for (GroupingElementContext element : elements) {
            sets = product(sets, visit(element));
        }
        return new GroupBy(keys, sets, keys.size(), span);
    }

    @Override
    public List<List<Integer>> visitGroupingKeys(GroupingKeysContext node) {
        int first = keys.size();
        keys.addAll(ExpressionBuilder.fields(expressions.visit(node.expression())));
        return List.of(IntStream.range(first, keys.size()).boxed().toList());
    }

    @Override
    public List<List<Integer>> visitEmptySet(EmptySetContext node) {
        return ONLY_THE_EMPTY_SET;
    }

    @Override
    public List<List<Integer>> visitGroupingSets(GroupingSetsContext node) {
        List<List<Integer>> sets = new ArrayList<>();
        for (GroupingElementContext element : node.groupingElement()) {
            sets.addAll(visit(element));
            checkCount(sets.size());
        }
        return sets;
    }

    @Override
    public List<List<Integer>> visitRollupOrCube(RollupOrCubeContext node) {
        return rollupOrCube(node.CUBE() != null, node.groupingElement());
    }

    private List<List<Integer>> rollupOrCube(boolean cube, List<GroupingElementContext> elements) {
        List<List<Integer>> sets = ONLY_THE_EMPTY_SET;
        for (GroupingElementContext element : elements) {
            List<Integer> added = singleSet(element);
            if (added.isEmpty()) {
                throw Syntax.error("ROLLUP and CUBE take no empty set", Syntax.span(element));
            }
            sets = cube
                    ? product(sets, List.of(added, List.of()))
                    : Lists.concat(List.of(Lists.concat(sets.getFirst(), added)), sets);
        }
        return sets;
    }

    private static boolean isSingleSet(GroupingElementContext element) {
        return element instanceof GroupingKeysContext || element instanceof EmptySetContext;
    }

    private List<Integer> singleSet(GroupingElementContext element) {
        if (!isSingleSet(element)) {
            throw Syntax.error("only keys can stand here, not ROLLUP, CUBE or GROUPING SETS", Syntax.span(element));
        }
        return visit(element).getFirst();
    }

    private List<List<Integer>> product(List<List<Integer>> left, List<List<Integer>> right) {
        checkCount((long) left.size() * right.size());
        List<List<Integer>> sets = new ArrayList<>();
        for (List<Integer> first : left) {
            for (List<Integer> second : right) {
                sets.add(Lists.concat(first, second));
            }
        }
        return sets;
    }

    private void checkCount(long sets) {
        if (sets > MAX_SETS) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "GROUP BY has more than " + MAX_SETS + " grouping sets")
                    .at(Syntax.span(clause));
        }
    }
}
