package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/// Expands a `*` that reaches into structs: `column.*`, or `* EXCEPT (column.field)`.
record NestedStar(UnresolvedStar star, Scope scope, Environment environment) {

    /// Empty for a star that concerns only whole columns.
    Optional<List<UnresolvedSelect.Item>> items() {
        List<Scope.Field> columns = scope.reachedBy(star.qualifier());
        if (columns.isEmpty() && !star.qualifier().isEmpty()) {
            UnresolvedColumn path = new UnresolvedColumn(Lists.concat(star.qualifier(), List.of("*")), star.span());
            OuterScope outer = environment.outer();
            return NestedAccess.start(path, Lists.concat(List.of(scope), outer == null ? List.of() : outer.allScopes()))
                    .map(_ -> {
                        ExpressionResolver resolver =
                                new ExpressionResolver(environment, List.of(scope), Clause.SELECT);
                        return without(
                                fieldsOf(resolver.resolve(new UnresolvedColumn(star.qualifier(), star.span()))),
                                Lists.map(star.except(), UnresolvedColumn::parts));
                    });
        }
        Scope reached = new Scope(columns, environment.names());
        if (!Lists.any(
                star.except(),
                path -> NestedAccess.start(path, List.of(reached)).isPresent())) {
            return Optional.empty();
        }
        List<List<String>> paths = Lists.map(star.except(), path -> {
            int column = NestedAccess.start(path, List.of(reached))
                            .orElse(path)
                            .parts()
                            .size()
                    - 1;
            return path.parts().subList(column, path.parts().size());
        });
        return Optional.of(without(
                Lists.map(columns, column -> new UnresolvedSelect.Item(column.attribute(), column.name())), paths));
    }

    private List<UnresolvedSelect.Item> fieldsOf(Expr value) {
        if (!(value.type() instanceof NestedType.StructType(List<Column> fields))) {
            throw new QueryException(
                            SqlState.TYPE_MISMATCH,
                            "a value of type " + value.type().sql() + " has no fields for * to stand for")
                    .at(star.span());
        }
        return IntStream.range(0, fields.size())
                .mapToObj(field -> new UnresolvedSelect.Item(
                        new NestedSyntax.Named(
                                NestedAccess.field(value, field),
                                fields.get(field).name(),
                                star.span()),
                        fields.get(field).name()))
                .toList();
    }

    /// Drops the items that paths name, and builds those that paths lead into again without the fields they name.
    private List<UnresolvedSelect.Item> without(List<UnresolvedSelect.Item> items, List<List<String>> paths) {
        for (List<String> path : paths) {
            if (!Lists.any(items, item -> starts(path, item))) {
                throw AnalysisErrors.unknownColumn(new UnresolvedColumn(path, star.span()), "", List.of(scope));
            }
        }
        List<UnresolvedSelect.Item> kept = new ArrayList<>();
        for (UnresolvedSelect.Item item : items) {
            List<List<String>> inner =
                    Lists.map(Lists.filter(paths, path -> starts(path, item)), path -> path.subList(1, path.size()));
            if (inner.isEmpty()) {
                kept.add(item);
            } else if (!inner.contains(List.<String>of())) {
                kept.add(new UnresolvedSelect.Item(
                        rebuilt(item.value() instanceof NestedSyntax.Named named ? named.value() : item.value(), inner),
                        item.alias()));
            } else if (inner.size() > 1) {
                throw AnalysisErrors.exceptedTwice(Objects.requireNonNull(item.alias()))
                        .at(star.span());
            }
        }
        return kept;
    }

    private Expr rebuilt(Expr struct, List<List<String>> paths) {
        List<UnresolvedSelect.Item> fields = without(fieldsOf(struct), paths);
        return NestedConstructors.struct(
                Lists.map(fields, field -> Objects.requireNonNull(field.alias())),
                Lists.map(
                        fields,
                        field -> field.value() instanceof NestedSyntax.Named named ? named.value() : field.value()));
    }

    private boolean starts(List<String> path, UnresolvedSelect.Item item) {
        return environment.names().same(path.getFirst(), Objects.requireNonNull(item.alias()));
    }
}
