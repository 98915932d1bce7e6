package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Builds the window operators of one [QueryBlock], while rewriting its expressions to read their results.
final class WindowStack {
    private final QueryBlock block;
    private final Environment environment;
    private final List<Assignment> aliases;
    private final Map<Expr, Attribute> columns = new HashMap<>();
    private Plan plan;

    WindowStack(QueryBlock block) {
        this.block = block;
        this.environment = block.input().environment();
        this.aliases = Lists.filter(block.items(), item -> !item.isIdentity());
        this.plan = block.input().plan();
    }

    QueryBlock build() {
        Expr having = withoutAliases(block.having());
        if (WindowExpression.isIn(having)) {
            WindowResolver.checkAllowedIn(Clause.HAVING);
        }
        plan = Plans.filter(plan, Predicates.conjuncts(having));
        List<Expr> roots = new ArrayList<>(block.windowSites());
        roots.replaceAll(
                root -> root.transformDown(node -> node instanceof WindowExpression ? withoutAliases(node) : node));
        while (Lists.any(roots, WindowExpression::isIn)) {
            stackInnermost(roots);
            roots.replaceAll(root -> root.transformDown(
                    node -> node instanceof WindowExpression && columns.containsKey(node) ? columns.get(node) : node));
        }
        if (AggregateExpression.isIn(roots.getLast())) {
            throw new QueryException(
                    AnalysisErrors.MISPLACED_AGGREGATE, "QUALIFY has an aggregate, but the query does not aggregate");
        }
        Iterator<Expr> next = roots.iterator();
        List<Assignment> items = Lists.map(block.items(), item -> item.map(_ -> next.next()));
        List<SortOrder> orderBy = Lists.map(block.orderBy(), order -> order.map(_ -> next.next()));
        return block.over(plan, items, next.next(), null, orderBy);
    }

    /// The items are computed after the windows, so what comes earlier gets their values written out.
    private Expr withoutAliases(Expr expr) {
        Expr inlined = Substitution.of(
                        Lists.filter(aliases, alias -> alias.value().isDeterministic()))
                .apply(expr);
        if (Lists.any(
                Assignment.targets(aliases), Plans.outerReferences(new Filter(Plans.oneRow(), inlined))::contains)) {
            throw QueryException.unsupported("this use of an alias in a query with window functions")
                    .withHint("give the value a name in a subquery");
        }
        return inlined;
    }

    /// Computes the windows that hold no other. Each frame gets its own operator, in which aggregates can be lowered,
    /// next to those with which it can share a sort.
    private void stackInnermost(List<Expr> roots) {
        Set<WindowExpression> windows = new LinkedHashSet<>();
        roots.forEach(root -> root.forEach(node -> {
            if (node instanceof WindowExpression window && !Lists.any(window.children(), WindowExpression::isIn)) {
                windows.add(window);
            }
        }));
        List<Assignment> operands = new ArrayList<>();
        Map<WindowSpec, Map<Frame, List<WindowCall>>> calls = new LinkedHashMap<>();
        for (WindowExpression written : windows) {
            WindowExpression window = written.map(operand -> column(operand, operands));
            Attribute target = environment.fresh(nameOf(written), window.type());
            columns.put(written, target);
            calls.computeIfAbsent(window.spec(), _ -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            window.call() instanceof WindowCall.Fold fold ? fold.frame() : Frame.PARTITION,
                            _ -> new ArrayList<>())
                    .add(window.call().withTarget(target));
        }
        plan = Plans.extend(plan, operands);
        calls.forEach((spec, frames) ->
                frames.values().forEach(alike -> plan = new Window(plan, spec, List.copyOf(alike))));
    }

    private Expr column(Expr operand, List<Assignment> added) {
        if (AggregateExpression.isIn(operand)) {
            throw new QueryException(
                    AnalysisErrors.INVALID_EXPRESSION, "a window has an aggregate, but the query does not aggregate");
        }
        operand.forEach(node -> {
            if (node instanceof GroupingFunction function) {
                throw GroupingFunction.misplaced().at(function.span());
            }
        });
        if (operand instanceof Attribute || WindowExpression.isConstant(operand)) {
            return operand;
        }
        return columns.computeIfAbsent(operand, _ -> {
            added.add(new Assignment(environment.fresh("expr", operand.type()), operand));
            return added.getLast().target();
        });
    }

    /// Plans are easier to read when a column has the alias that the select list gives it.
    private String nameOf(WindowExpression window) {
        for (Assignment item : aliases) {
            if (item.value().equals(window) && !item.target().name().contains(" OVER (")) {
                return item.target().name();
            }
        }
        return window.call().target().name();
    }
}
