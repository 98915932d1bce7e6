package dev.ingot.planner.plan;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Copies an analyzed plan under fresh attribute ids, so that both can stand in one query. The copy's output matches
/// the original's by position, and references to attributes from outside are kept.
public final class PlanCopier {
    private final AttributeIds ids;
    private final Map<Attribute, Attribute> copies = new HashMap<>();

    private PlanCopier(AttributeIds ids) {
        this.ids = ids;
    }

    public static Plan copy(Plan plan, AttributeIds ids) {
        return new PlanCopier(ids).copy(plan);
    }

    private Plan copy(Plan original) {
        Plan overCopies = original.mapChildren(this::copy);
        for (Attribute attribute : Plans.definedBy(original)) {
            copies.put(attribute, ids.fresh(attribute.name(), attribute.type()));
        }
        Plan plan = overCopies.mapExpressions(this::copyExpr);
        return switch (plan) {
            case Scan(var name, var source, var columns, var output) ->
                new Scan(name, source, columns, renamed(output));
            case Values(var output, var rows) -> new Values(renamed(output), rows);
            case Union(var inputs, var output) -> new Union(inputs, renamed(output));
            case Expand(var input, var projections, var output) -> new Expand(input, projections, renamed(output));
            case Project(var input, var assignments) -> new Project(input, retargeted(assignments));
            case Aggregate(var input, var keys, var calls, var partial) ->
                new Aggregate(input, retargeted(keys), retargetedCalls(calls), partial);
            case GroupingSets(var input, var keys, var sets, var groupingId, var calls) ->
                new GroupingSets(input, retargeted(keys), sets, renamed(groupingId), retargetedCalls(calls));
            case Join(var left, var right, var type, var condition, var mark, var hint) ->
                new Join(left, right, type, condition, mark == null ? null : renamed(mark), hint);
            case Generate(var input, var generator) -> new Generate(input, generator.renamed(this::renamed));
            case Window window ->
                window.withCalls(Lists.map(window.calls(), call -> call.withTarget(renamed(call.target()))));
            case Shared shared -> copyUse(shared);
            case Recursion(var anchor, var step, var table, var limits, var output) ->
                new Recursion(anchor, step, table, limits, renamed(output));
            case Filter _, Sort _, Limit _, AnalysisPlan _ -> plan;
        };
    }

    /// The copy goes on sharing the definition, unless that is correlated on something that was copied.
    private Plan copyUse(Shared shared) {
        boolean correlated = Lists.any(Plans.outerReferences(shared.definition()), copies::containsKey);
        return correlated
                ? new Shared(ids.nextId(), copy(shared.definition()), shared.columns(), renamed(shared.output()))
                : new Shared(shared.id(), shared.definition(), shared.columns(), renamed(shared.output()));
    }

    private Expr copyExpr(Expr root) {
        return root.transformUp(node -> switch (node) {
            case Attribute attribute -> renamed(attribute);
            case Subquery(var kind, var operands, var plan) -> new Subquery(kind, operands, copy(plan));
            default -> node;
        });
    }

    private Attribute renamed(Attribute attribute) {
        return copies.getOrDefault(attribute, attribute);
    }

    private List<Attribute> renamed(List<Attribute> attributes) {
        return Lists.map(attributes, this::renamed);
    }

    private List<Assignment> retargeted(List<Assignment> assignments) {
        return Lists.map(assignments, assignment -> new Assignment(renamed(assignment.target()), assignment.value()));
    }

    private List<AggregateCall> retargetedCalls(List<AggregateCall> calls) {
        return Lists.map(calls, call -> call.withTarget(renamed(call.target())));
    }
}
