package dev.ingot.fuzz;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table, a query or a FROM clause.
///
/// @param rows a bound on them
/// @param key a column that is unique and has no NULL, if one is known
record Relation(
        Sql sql, List<Value> columns, long rows, @Nullable Value key) {
    Relation(Sql sql, List<Value> columns, long rows) {
        this(sql, columns, rows, null);
    }

    static Relation of(Table table) {
        List<Value> columns = table.columns().stream().map(Value::column).toList();
        return new Relation(Sql.of(table.name()), columns, table.rows(), columns.getFirst());
    }

    Relation as(String alias) {
        return new Relation(
                new Sql.Typed(Sql.Role.RELATION, Sql.of("$0 " + alias, sql)),
                columns.stream().map(column -> column.in(alias)).toList(),
                rows,
                key == null ? null : key.in(alias));
    }

    Relation parenthesized() {
        return new Relation(Sql.of("($0)", sql), columns, rows, key);
    }
}
