package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.RecursionLimits;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.plan.WorkingTable;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedSetOperation;
import dev.ingot.planner.unresolved.UnresolvedWith;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Resolves one definition of WITH RECURSIVE, which need not read itself. One that does is a UNION ALL whose last
/// input, the *step*, reads it, and whose other inputs, the *anchor*, give its columns their names and types.
final class RecursiveCte {
    private final UnresolvedWith.Definition definition;
    private final SubqueryAlias alias;
    private final Environment around;

    /// What the name stands for while the step is resolved. Anywhere else in the definition it is an error.
    private @Nullable WorkingTable table;

    private boolean readsItself;

    RecursiveCte(UnresolvedWith.Definition definition, Environment around) {
        this.definition = definition;
        this.alias = definition.query();
        this.around = around;
    }

    Resolved resolve() {
        int referencesBefore = around.outerReferenceCount();
        Environment inside = around.with(new Cte(alias.alias(), around.ctes(), this::latestLevel));
        Plan query = alias.input();
        while (query instanceof UnresolvedWith with) {
            inside = ResolveWithCte.define(with, inside);
            query = with.body();
        }
        if (!(query instanceof UnresolvedSetOperation union) || union.kind() != UnresolvedSetOperation.Kind.UNION) {
            return inside.resolve(ResolveWithCte.withColumnNames(alias, query));
        }
        List<Plan> first = union.children().subList(0, union.children().size() - 1);
        Resolved anchor = inside.resolve(ResolveWithCte.withColumnNames(
                alias, first.size() == 1 ? first.getFirst() : union.withChildren(first)));
        WorkingTable working =
                new WorkingTable(Lists.map(anchor.output(), column -> new Column(column.name(), column.type())));
        table = working;
        Resolved step = inside.resolve(union.children().getLast());
        if (!readsItself) {
            return inside.resolve(union.withChildren(List.of(anchor, step)));
        }
        if (!union.all()) {
            throw invalid("needs UNION ALL, not UNION").at(union.span());
        }
        if (around.outerReferenceCount() > referencesBefore) {
            throw QueryException.unsupported("a recursive CTE that reads an outer query's columns")
                    .at(alias.span());
        }
        return Resolved.of(recursion(anchor.plan(), step.plan(), working, union), around);
    }

    private Resolved latestLevel() {
        if (table == null) {
            throw invalid("may read itself only in the last input of a UNION ALL")
                    .at(alias.span());
        }
        readsItself = true;
        return Resolved.of(ResolveRelations.scan(alias.alias(), table, around), around);
    }

    private Recursion recursion(Plan anchor, Plan step, WorkingTable working, UnresolvedSetOperation union) {
        checkPlaces(step, working, new HashMap<>());
        List<DataType> types = WidenSetOperationTypes.commonTypes(List.of(anchor, step), union);
        for (int i = 0; i < types.size(); i++) {
            Attribute column = anchor.output().get(i);
            if (!column.type().equals(types.get(i))) {
                throw new QueryException(
                                AnalysisErrors.INCOMPATIBLE_COLUMNS,
                                "column \"" + column.name() + "\" starts as "
                                        + column.type().sql() + " and cannot become "
                                        + types.get(i).sql())
                        .withHint("cast it in the first input of UNION ALL")
                        .at(union.span());
            }
        }
        PlannerContext context = around.analysis().context();
        RecursionLimits limits = context.settings().recursionLimits();
        return new Recursion(
                anchor,
                WidenSetOperationTypes.castColumns(step, types, around),
                working,
                limits.withLevels(definition.maxLevels().orElse(limits.levels())),
                context.ids().copies(anchor.output()));
    }

    /// Refuses an operator whose result for one level is not a part of its result for all of them, and says whether
    /// `plan` reads the table.
    private boolean checkPlaces(Plan plan, WorkingTable working, Map<Integer, Boolean> definitions) {
        if (plan instanceof Shared use) {
            if (!definitions.containsKey(use.id())) {
                definitions.put(use.id(), checkPlaces(use.definition(), working, definitions));
            }
            return definitions.getOrDefault(use.id(), false);
        }
        boolean reads = plan instanceof Scan scan && scan.source().equals(working);
        for (int input = 0; input < plan.children().size(); input++) {
            if (checkPlaces(plan.children().get(input), working, definitions)) {
                checkPlace(plan, input);
                reads = true;
            }
        }
        for (Subquery subquery : Plans.subqueries(plan)) {
            reads |= checkPlaces(subquery.plan(), working, definitions);
        }
        return reads;
    }

    private void checkPlace(Plan operator, int input) {
        String place = switch (operator) {
            case Aggregate aggregate when !aggregate.calls().isEmpty() -> "below an aggregate";
            case GroupingSets _ -> "below an aggregate";
            case Window _ -> "below a window function";
            case Sort _ -> "below ORDER BY";
            case Join join
            when input == 0 ? join.type().keepsUnmatchedRight() : isOptional(join.type()) ->
                "on this side of an outer, semi or anti join";
            default -> null;
        };
        if (place != null) {
            throw invalid("cannot read itself " + place).at(alias.span());
        }
    }

    private static boolean isOptional(JoinType right) {
        return right != JoinType.INNER && right != JoinType.RIGHT_OUTER;
    }

    private QueryException invalid(String reason) {
        return new QueryException(
                RecursionLimits.INVALID_RECURSION, "recursive CTE \"" + alias.alias() + "\" " + reason);
    }
}
