package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Makes a column that a projection merely renames one attribute throughout, so that the projection can go and the
/// operators around it meet. A computed column takes the name under which it comes out of the plan.
public final class RemoveRedundantAliases implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return new Aliases(new HashMap<>()).removeFrom(plan);
    }

    /// The aliases of one plan whose output is fixed: a query, an input of a union, or a shared definition.
    private static final class Aliases {
        private final Map<Attribute, Attribute> replacements = new HashMap<>();
        private final Set<Attribute> computed = new HashSet<>();
        private final Map<Integer, Plan> definitions;

        Aliases(Map<Integer, Plan> definitions) {
            this.definitions = definitions;
        }

        Plan removeFrom(Plan plan) {
            collect(plan);
            List<Attribute> output = plan.output();
            Map<Attribute, Attribute> finalNames = new HashMap<>();
            for (Attribute column : output) {
                Attribute origin = replace(column);
                if (computed.contains(origin) && !output.contains(origin)) {
                    finalNames.putIfAbsent(origin, column);
                }
            }
            replacements.replaceAll((_, origin) -> finalNames.getOrDefault(origin, origin));
            replacements.putAll(finalNames);
            Plan renamed = rename(plan);
            return renamed.output().equals(output)
                    ? renamed
                    : new Project(renamed, Assignment.zip(output, Lists.map(output, this::replace)));
        }

        private void collect(Plan plan) {
            if (plan instanceof Union || plan instanceof Recursion) {
                return;
            }
            plan.children().forEach(this::collect);
            if (plan instanceof Aggregate || plan instanceof Window) {
                computed.addAll(Plans.definedBy(plan));
            } else if (plan instanceof Project project) {
                for (Assignment assignment : project.assignments()) {
                    if (!(assignment.value() instanceof Attribute source)) {
                        computed.add(assignment.target());
                    } else if (!assignment.isIdentity()) {
                        replacements.put(assignment.target(), replace(source));
                    }
                }
            }
        }

        private Plan rename(Plan plan) {
            if (plan instanceof Union || plan instanceof Recursion) {
                return plan.mapChildren(this::removeFromPart);
            }
            if (plan instanceof Shared use) {
                return use.withDefinition(Plans.rewriteOnce(use, definitions, this::removeFromPart));
            }
            Plan renamed = plan.mapChildren(this::rename);
            if (replacements.isEmpty()) {
                return renamed;
            }
            return switch (Plans.mapExpressions(renamed, new Substitution(replacements))) {
                case Project(Plan input, var assignments) -> new Project(input, retarget(assignments));
                case Aggregate(Plan input, var keys, var calls, boolean partial) ->
                    new Aggregate(
                            input,
                            retarget(keys),
                            Lists.map(calls, call -> call.withTarget(replace(call.target()))),
                            partial);
                case Window window ->
                    window.withCalls(Lists.map(window.calls(), call -> call.withTarget(replace(call.target()))));
                case Plan other -> other;
            };
        }

        private Plan removeFromPart(Plan part) {
            return new Aliases(definitions).removeFrom(part);
        }

        /// Two names of one column become one assignment.
        private List<Assignment> retarget(List<Assignment> assignments) {
            Set<Attribute> targets = HashSet.newHashSet(assignments.size());
            return Lists.filter(
                    Lists.map(
                            assignments,
                            assignment -> new Assignment(replace(assignment.target()), assignment.value())),
                    assignment -> targets.add(assignment.target()));
        }

        private Attribute replace(Attribute column) {
            return replacements.getOrDefault(column, column);
        }
    }
}
