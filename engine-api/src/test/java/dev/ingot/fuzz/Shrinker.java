package dev.ingot.fuzz;

import dev.ingot.fuzz.Sql.Role;
import dev.ingot.fuzz.Sql.Series;
import dev.ingot.fuzz.Sql.Tied;
import dev.ingot.fuzz.Sql.Typed;
import dev.ingot.fuzz.Table.Column;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes a failing case smaller, a step at a time, for as long as it fails in the same way. Steps that leave the query
/// invalid need no care, since it then fails in another way.
final class Shrinker {
    private final Predicate<Case> stillFails;
    private Case best;

    private Shrinker(Case failing, Predicate<Case> stillFails) {
        this.stillFails = stillFails;
        best = failing;
    }

    static Case shrink(Case failing, Predicate<Case> stillFails) {
        Shrinker shrinker = new Shrinker(failing, stillFails);
        shrinker.descend(Shrinker::withoutUnreadData);
        shrinker.descend(Shrinker::fewerSettings);
        while (shrinker.descend(Shrinker::simplerQueries)) {
            // A later step can make way for an earlier one.
        }
        shrinker.descend(Shrinker::withoutUnreadData);
        if (shrinker.descend(Shrinker::simplerData)) {
            shrinker.descend(Shrinker::simplerQueries);
            shrinker.descend(Shrinker::withoutUnreadData);
        }
        shrinker.descend(Shrinker::fewerSettings);
        return shrinker.best;
    }

    /// Takes each step that keeps the failure, without going back over those that did not, and says if there was one.
    private boolean descend(Function<Case, Stream<Case>> steps) {
        boolean shrunk = false;
        List<Case> candidates = steps.apply(best).toList();
        for (int next = 0; next < candidates.size(); ) {
            if (stillFails.test(candidates.get(next))) {
                best = candidates.get(next);
                candidates = steps.apply(best).toList();
                shrunk = true;
            } else {
                next++;
            }
        }
        return shrunk;
    }

    private static Stream<Case> fewerSettings(Case tried) {
        return indexes(tried.settings())
                .map(i -> new Case(tried.tables(), without(tried.settings(), i, i + 1), tried.query()));
    }

    private static Stream<Case> simplerQueries(Case tried) {
        Sql query = tried.query();
        Stream<Sql> inner = query.nodes().skip(1).filter(node -> node.is(Role.QUERY) || node.is(Role.ORDERED_QUERY));
        Stream<Sql> fewerColumns = query.nodes()
                .flatMap(node -> node instanceof Tied(String column, var _) ? Stream.of(column) : Stream.empty())
                .distinct()
                .flatMap(column ->
                        Optional.of(withoutColumn(query, column)).filter(rest -> !mentions(rest, column)).stream());
        return Stream.of(inner, fewerColumns, simpler(query))
                .flatMap(Function.identity())
                .map(simpler -> new Case(tried.tables(), tried.settings(), simpler));
    }

    /// The trees that differ from this one in one place, nearest the root first.
    private static Stream<Sql> simpler(Sql node) {
        List<Sql> parts = node.parts();
        Stream<Sql> here = switch (node) {
            case Series series
            when parts.size() > series.least() -> indexes(parts).map(i -> node.withParts(without(parts, i, i + 1)));
            case Typed(Object sort, Sql body) ->
                Stream.concat(
                        constantFor(sort, body).stream(),
                        nearest(body, sort == Role.ORDERED_QUERY ? Role.QUERY : sort));
            default -> Stream.empty();
        };
        return Stream.concat(
                here,
                indexes(parts).flatMap(i -> simpler(parts.get(i)).map(part -> node.withParts(with(parts, i, part)))));
    }

    private static Optional<Sql> constantFor(Object sort, Sql body) {
        return sort instanceof Type type && !body.parts().isEmpty()
                ? Optional.of(Constants.literal(type, Constants.of(type, BigInteger.ONE)))
                : Optional.empty();
    }

    private static Stream<Sql> nearest(Sql node, Object sort) {
        return node.is(sort) ? Stream.of(node) : node.parts().stream().flatMap(part -> nearest(part, sort));
    }

    private static Sql withoutColumn(Sql node, String column) {
        return node.withParts(node.parts().stream()
                .filter(part -> !(node instanceof Series
                        && part instanceof Tied tied
                        && tied.column().equals(column)))
                .map(part -> withoutColumn(part, column))
                .toList());
    }

    private static boolean mentions(Sql query, String name) {
        return Pattern.compile("\\b" + name + "\\b")
                .matcher(query.text(Dialect.SPARK))
                .find();
    }

    private static Stream<Case> withoutUnreadData(Case tried) {
        List<Table> read = tried.tables().stream()
                .filter(table -> mentions(tried.query(), table.name()))
                .toList();
        List<Table> narrow = read.stream()
                .map(table -> {
                    List<Column> columns = table.columns().stream()
                            .filter(column -> mentions(tried.query(), column.name()))
                            .toList();
                    return columns.size() == table.columns().size()
                            ? table
                            : new Table(
                                    table.name(),
                                    table.encoding(),
                                    columns.isEmpty() ? table.columns().subList(0, 1) : columns);
                })
                .toList();
        return Stream.of(narrow, read)
                .filter(tables -> !tables.equals(tried.tables()))
                .map(tables -> new Case(tables, tried.settings(), tried.query()));
    }

    private static Stream<Case> simplerData(Case tried) {
        return indexes(tried.tables())
                .flatMap(i -> simpler(tried.tables().get(i))
                        .map(table -> new Case(with(tried.tables(), i, table), tried.settings(), tried.query())));
    }

    /// Loaded, or without a half, a quarter or a smaller stretch of its rows.
    private static Stream<Table> simpler(Table table) {
        List<Table> tables = new ArrayList<>();
        if (table.encoding() != Table.Encoding.LOADED) {
            tables.add(new Table(table.name(), Table.Encoding.LOADED, table.columns()));
        }
        for (int length = table.rows() / 2; length > table.rows() / 24; length /= 2) {
            for (int start = 0; start < table.rows(); start += length) {
                int from = start;
                int to = Math.min(table.rows(), start + length);
                tables.add(new Table(
                        table.name(),
                        table.encoding(),
                        table.columns().stream()
                                .map(column ->
                                        new Column(column.name(), column.type(), without(column.cells(), from, to)))
                                .toList()));
            }
        }
        return tables.stream();
    }

    private static Stream<Integer> indexes(List<?> list) {
        return IntStream.range(0, list.size()).boxed();
    }

    private static <T extends @Nullable Object> List<T> without(List<T> list, int from, int to) {
        List<T> rest = new ArrayList<>(list);
        rest.subList(from, to).clear();
        return rest;
    }

    private static <T> List<T> with(List<T> list, int index, T element) {
        List<T> copy = new ArrayList<>(list);
        copy.set(index, element);
        return copy;
    }
}
