package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Has a source that stores the fields of a struct apart give each field that is read as a column of its own. Filters
/// on it can then reach the scan, and [ColumnPruning] drops the struct unless something needs all of it.
///
/// A field is NULL wherever its struct is, so the two stay in step through any operator, even an outer join.
public final class SchemaPruning implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        Map<Integer, Plan> definitions = new HashMap<>();
        return splitAll(plan, context.ids(), definitions);
    }

    /// Each round goes one level deeper into structs of structs.
    @SuppressWarnings("ReferenceEquality")
    private static Plan splitAll(Plan plan, AttributeIds ids, Map<Integer, Plan> definitions) {
        Plan current = plan.transformUp(operator -> {
            if (!(operator instanceof Shared shared)) {
                return operator;
            }
            Plan definition = Plans.rewriteOnce(shared, definitions, own -> splitAll(own, ids, definitions));
            return definition == shared.definition()
                    ? shared
                    : new Shared(shared.id(), definition, shared.columns(), shared.output());
        });

        // A field that is read above a grouping by its struct stays as it is, and is not tried again.
        Set<Field> tried = new HashSet<>();
        while (true) {
            Map<Field, Attribute> columns = new LinkedHashMap<>();
            Set<Field> read = fieldsRead(current);
            read.removeAll(tried);
            tried.addAll(read);
            Plan next = read.isEmpty() ? current : split(current, read, columns, ids);
            if (columns.isEmpty()) {
                return current;
            }
            current = Plans.select(next, plan.output());
        }
    }

    private record Field(Attribute struct, int position) {
        static Optional<Field> readBy(Expr expr) {
            return expr instanceof Call(var function, List<Expr> operands)
                            && Access.readsByPosition(function)
                            && operands.getFirst() instanceof Attribute struct
                            && struct.type() instanceof NestedType.StructType
                            && operands.getLast() instanceof Literal(Integer position, var _)
                    ? Optional.of(new Field(struct, position))
                    : Optional.empty();
        }
    }

    private static Set<Field> fieldsRead(Plan plan) {
        Set<Field> read = new LinkedHashSet<>();
        if (plan.exists(operator -> operator instanceof Scan scan
                && Lists.any(scan.output(), column -> column.type() instanceof NestedType.StructType))) {
            plan.forEach(operator -> Plans.expressions(operator)
                    .forEach(root -> root.forEach(node -> Field.readBy(node).ifPresent(read::add))));
        }
        return read;
    }

    /// `plan` with the columns of the fields among its output, where it passes their structs through.
    private static Plan split(Plan plan, Set<Field> read, Map<Field, Attribute> columns, AttributeIds ids) {
        if (plan instanceof Scan scan) {
            return withFields(scan, read, columns, ids);
        }
        boolean positional = plan instanceof Union || plan instanceof Recursion;
        Plan rebuilt = plan.mapChildren(input -> {
            Plan wider = split(input, read, columns, ids);
            return positional ? Plans.select(wider, input.output()) : wider;
        });

        Map<Field, Attribute> arriving = new LinkedHashMap<>(columns);
        arriving.values()
                .removeIf(column ->
                        !Lists.any(rebuilt.children(), input -> input.output().contains(column)));
        Plan rewritten = Plans.mapExpressions(
                rebuilt,
                root -> root.transformUp(
                        node -> Field.readBy(node).<Expr>map(arriving::get).orElse(node)));
        if (!(rewritten instanceof Project project)) {
            return rewritten;
        }

        arriving.keySet().removeIf(field -> !project.output().contains(field.struct()));
        return new Project(
                project.input(),
                Lists.concat(project.assignments(), Lists.map(List.copyOf(arriving.values()), Assignment::identity)));
    }

    private static Scan withFields(Scan scan, Set<Field> read, Map<Field, Attribute> columns, AttributeIds ids) {
        TableSource source = scan.source();
        List<Integer> places = new ArrayList<>(scan.columns());
        List<Attribute> output = new ArrayList<>(scan.output());

        for (Field field : read) {
            int index = scan.output().indexOf(field.struct());
            Optional<TableSource> wider =
                    index < 0 ? Optional.empty() : source.withField(places.get(index), field.position());
            if (wider.isPresent()) {
                source = wider.get();
                Column column = source.columns().getLast();
                places.add(source.columns().size() - 1);
                output.add(ids.fresh(column.name(), column.type()));
                columns.put(field, output.getLast());
            }
        }
        return new Scan(scan.name(), source, places, output);
    }
}
