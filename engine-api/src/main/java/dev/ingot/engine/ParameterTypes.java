package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.parameter.Arguments;
import dev.ingot.planner.parameter.Markers;
import dev.ingot.planner.parameter.Parameter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Finds the types that a statement expects of its parameters, by analyzing it with parameters of no type and seeing
/// what each is cast to.
final class ParameterTypes {
    /// The columns that are nothing but parameters, as those of an INSERT's VALUES are.
    private final Map<Attribute, List<Integer>> columns = new HashMap<>();

    private final List<Optional<DataType>> types;

    private ParameterTypes(int count) {
        types = new ArrayList<>(Collections.nCopies(count, Optional.empty()));
    }

    /// A type is unknown where nothing casts its parameter, and all are if the statement needs values to make sense.
    static List<Optional<DataType>> of(Run run, Statement statement, Markers markers) {
        Optional<Arguments> arguments =
                Optional.of(Arguments.untyped(markers, run.settings().planner()));
        ParameterTypes found = new ParameterTypes(markers.count());
        while (arguments.isPresent()) {
            run.bind(arguments.get());
            try {
                analyze(run, statement).ifPresent(found::search);
                arguments.get().fixed().forEach(count -> found.types.set(count, Optional.of(Primitive.INT)));
                break;
            } catch (QueryException _) {
                // Running it with real values reports whatever else is wrong with it.
                arguments = arguments.get().withStandIn();
            }
        }
        return found.types;
    }

    private static Optional<Plan> analyze(Run run, Statement statement) {
        StatementCatalog catalog = run.openCatalog();
        return switch (statement) {
            case Statement.Query(Plan query) ->
                Optional.of(run.plan(query, catalog).analyzed());
            case Statement.Insert insert
            when catalog.relation(insert.table().text()) instanceof Relation.Table table ->
                Optional.of(QueryPlans.ofInsert(
                                insert, table.columns(), catalog, run.settings().planner())
                        .analyzed());
            case Statement.CreateTableAs create -> analyze(run, new Statement.Query(create.query()));
            case Statement.CopyTo copy -> analyze(run, new Statement.Query(copy.query()));
            default -> Optional.empty();
        };
    }

    private void search(Plan plan) {
        plan.children().forEach(this::search);
        plan.mapExpressions(expression -> {
            expression.forEach(this::inspect);
            return expression;
        });
        if (plan instanceof Project project) {
            project.assignments()
                    .forEach(assignment -> columns.put(assignment.target(), parametersIn(assignment.value())));
        } else if (plan instanceof Values(List<Attribute> output, List<List<Expr>> rows)) {
            for (int column : Lists.indexes(output.size())) {
                columns.put(
                        output.get(column),
                        rows.stream()
                                .flatMap(row -> parametersIn(row.get(column)).stream())
                                .toList());
            }
        }
    }

    private void inspect(Expr part) {
        if (part instanceof Subquery subquery) {
            search(subquery.plan());
        } else if (part instanceof Cast cast) {
            parametersIn(cast.operand()).forEach(parameter -> types.set(parameter, Optional.of(cast.type())));
        }
    }

    private List<Integer> parametersIn(Expr value) {
        return switch (value) {
            case Parameter parameter -> List.of(parameter.index());
            case Attribute column -> columns.getOrDefault(column, List.of());
            default -> List.of();
        };
    }
}
