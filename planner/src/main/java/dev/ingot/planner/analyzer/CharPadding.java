package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Primitive;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// Makes comparisons with a CHAR(n) column ignore its padding, as Spark does: when the other operands are constants or
/// CHAR columns too, all are filled up with spaces to one length. A column stays CHAR through aliases and views.
final class CharPadding {
    private static final int VARYING = -1;

    private final IdentityHashMap<TableSource, List<ColumnDefinition>> tables = new IdentityHashMap<>();

    static Expr pad(Expr text, int length, Environment environment) {
        Expr call = new UnresolvedFunction("rpad", List.of(text, new Literal(length, Primitive.INT)), new Span(0, 0));
        return new ExpressionResolver(environment, List.of(), Clause.VALUES).resolve(call);
    }

    void note(CatalogEntry.Table table) {
        if (Lists.any(table.declared(), ColumnDefinition::padded)) {
            tables.put(table.source(), table.declared());
        }
    }

    Plan apply(Plan analyzed, Environment environment) {
        return tables.isEmpty() ? analyzed : new Walk(environment).visit(analyzed);
    }

    /// Meets each column before whatever reads it.
    private final class Walk {
        private final Environment environment;
        private final Map<Attribute, Integer> lengths = new HashMap<>();
        private final Map<Integer, Plan> definitions = new HashMap<>();

        Walk(Environment environment) {
            this.environment = environment;
        }

        Plan visit(Plan original) {
            Plan plan = original instanceof Shared use
                    ? use.withDefinition(Plans.rewriteOnce(use, definitions, this::visit))
                    : original.mapChildren(this::visit);
            noteColumns(plan);
            return Plans.mapExpressions(
                    plan,
                    root -> root.transformUp(node -> switch (node) {
                        case Subquery subquery -> subquery.mapPlan(this::visit);
                        case Comparison _, NullSafeEqual _, InList _ -> padOperands(node);
                        default -> node;
                    }));
        }

        private void noteColumns(Plan plan) {
            switch (plan) {
                case Scan scan
                when tables.containsKey(scan.source()) -> {
                    List<ColumnDefinition> declared =
                            Lists.map(scan.columns(), tables.getOrDefault(scan.source(), List.of())::get);
                    for (int i = 0; i < declared.size(); i++) {
                        if (declared.get(i).padded()) {
                            lengths.put(
                                    scan.output().get(i),
                                    declared.get(i).maxLength().getAsInt());
                        }
                    }
                }
                case Project project -> project.assignments().forEach(this::inherit);
                case Aggregate aggregate -> aggregate.keys().forEach(this::inherit);
                case GroupingSets sets -> sets.keys().forEach(this::inherit);
                case Shared use ->
                    Assignment.zip(
                                    use.output(),
                                    Lists.map(use.columns(), use.definition().output()::get))
                            .forEach(this::inherit);
                case Union _, Recursion _ ->
                    Assignment.zip(plan.output(), plan.children().getFirst().output())
                            .forEach(this::inherit);
                default -> {}
            }
        }

        private void inherit(Assignment alias) {
            if (alias.value() instanceof Attribute source && lengths.containsKey(source)) {
                lengths.put(alias.target(), length(source));
            }
        }

        private Expr padOperands(Expr test) {
            if (!Lists.any(test.children(), operand -> operand instanceof Attribute && lengths.containsKey(operand))) {
                return test;
            }
            List<Integer> all = Lists.map(test.children(), this::length);
            int longest = Collections.max(all);
            return all.contains(VARYING)
                    ? test
                    : test.mapChildren(
                            operand -> length(operand) == longest ? operand : pad(operand, longest, environment));
        }

        private int length(Expr operand) {
            if (operand instanceof Attribute column) {
                return lengths.getOrDefault(column, VARYING);
            }
            Literal constant = ConstantValues.of(operand);
            return constant == null
                    ? VARYING
                    : constant.value() instanceof String text ? text.codePointCount(0, text.length()) : 0;
        }
    }
}
