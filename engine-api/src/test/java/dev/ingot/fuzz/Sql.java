package dev.ingot.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A piece of a query, which prints in either dialect. Its nodes say what the [Shrinker] may do to it without changing
/// what is valid SQL into what has no single answer.
sealed interface Sql {
    /// What a [Typed] node is, other than a value of some [Type].
    enum Role {
        RELATION,
        QUERY,
        /// A query whose rows have only one right order.
        ORDERED_QUERY
    }

    List<Sql> parts();

    Sql withParts(List<Sql> parts);

    /// Text in which `$0` to `$9` stand for the parts.
    ///
    /// @param duckDb null if DuckDB has nothing of the same meaning
    record Phrase(String spark, @Nullable String duckDb, List<Sql> parts) implements Sql {
        @Override
        public Sql withParts(List<Sql> parts) {
            return new Phrase(spark, duckDb, parts);
        }
    }

    /// A list, from which parts may be dropped while `least` are left. It prints nothing once it is empty.
    record Series(String opening, String separator, int least, List<Sql> parts) implements Sql {
        @Override
        public Sql withParts(List<Sql> parts) {
            return new Series(opening, separator, least, parts);
        }
    }

    /// Something that anything else of its sort can stand in for.
    ///
    /// @param sort a [Type] or a [Role]
    record Typed(Object sort, Sql body) implements Sql {
        @Override
        public List<Sql> parts() {
            return List.of(body);
        }

        @Override
        public Sql withParts(List<Sql> parts) {
            return new Typed(sort, parts.getFirst());
        }
    }

    /// A part of a series that is there for as long as a column is, such as its definition or a key that breaks ties.
    record Tied(String column, Sql body) implements Sql {
        @Override
        public List<Sql> parts() {
            return List.of(body);
        }

        @Override
        public Sql withParts(List<Sql> parts) {
            return new Tied(column, parts.getFirst());
        }
    }

    /// A phrase that both dialects spell alike.
    static Sql of(String template, Sql... parts) {
        return new Phrase(template, template, Arrays.asList(parts));
    }

    static Sql either(String spark, @Nullable String duckDb, Sql... parts) {
        return new Phrase(spark, duckDb, Arrays.asList(parts));
    }

    static Sql of(Type type) {
        return either(type.name(Dialect.SPARK), type.name(Dialect.DUCKDB));
    }

    /// A list with commas that may shrink to one part.
    static Sql list(List<Sql> parts) {
        return new Series("", ", ", 1, parts);
    }

    /// A list with commas that loses parts only with the columns that they are [Tied] to.
    static Sql fixedList(String opening, List<Sql> parts) {
        return new Series(opening, ", ", Integer.MAX_VALUE, parts);
    }

    /// Whether it is [Typed] as that sort.
    default boolean is(Object sort) {
        return this instanceof Typed typed && typed.sort().equals(sort);
    }

    /// This node and all below it.
    default Stream<Sql> nodes() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(Sql::nodes));
    }

    default boolean isPortable() {
        return !(this instanceof Phrase phrase && phrase.duckDb() == null)
                && parts().stream().allMatch(Sql::isPortable);
    }

    default String text(Dialect dialect) {
        StringBuilder text = new StringBuilder();
        print(dialect, text);
        return text.toString();
    }

    private void print(Dialect dialect, StringBuilder text) {
        switch (this) {
            case Phrase(String spark, String duckDb, List<Sql> parts) -> {
                String template = dialect == Dialect.SPARK ? spark : duckDb;
                int done = 0;
                for (int hole; (hole = template.indexOf('$', done)) >= 0; done = hole + 2) {
                    text.append(template, done, hole);
                    parts.get(template.charAt(hole + 1) - '0').print(dialect, text);
                }
                text.append(template, done, template.length());
            }
            case Series(String opening, String separator, var _, List<Sql> parts) -> {
                for (int i = 0; i < parts.size(); i++) {
                    parts.get(i).print(dialect, text.append(i == 0 ? opening : separator));
                }
            }
            case Typed _, Tied _ -> parts().getFirst().print(dialect, text);
        }
    }
}
