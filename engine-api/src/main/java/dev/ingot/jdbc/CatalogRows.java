package dev.ingot.jdbc;

import static java.sql.DatabaseMetaData.columnNoNulls;
import static java.sql.DatabaseMetaData.columnNullable;
import static java.sql.DatabaseMetaData.functionNoTable;
import static java.sql.DatabaseMetaData.typeNullable;
import static java.sql.DatabaseMetaData.typePredBasic;
import static java.sql.DatabaseMetaData.typeSearchable;

import dev.ingot.ColumnInfo;
import dev.ingot.IngotException;
import dev.ingot.Session;
import dev.ingot.TableInfo;
import dev.ingot.engine.BuiltInFunctions;
import dev.ingot.runtime.function.FunctionSummary;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The rows of the [Listing]s that have any, in the order that JDBC prescribes. There is no catalog and one schema, and
/// what is temporary is in none.
record CatalogRows(Session session) {
    static final List<String> TABLE_TYPES = List.of("LOCAL TEMPORARY", "TABLE", "VIEW");

    private static final int RADIX = 10;
    private static final List<String> TYPES = List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INT",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL",
            "STRING",
            "BINARY",
            "DATE",
            "TIMESTAMP",
            "TIMESTAMP_NTZ",
            "INTERVAL YEAR TO MONTH",
            "INTERVAL DAY TO SECOND",
            "ARRAY",
            "MAP",
            "STRUCT");

    /// The catalog, schema and name that a listing asks for.
    record Filter(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String namePattern) {
        boolean admits(@Nullable String schema, String name) {
            return (catalog == null || catalog.isEmpty())
                    && NamePattern.of(schemaPattern).test(Objects.requireNonNullElse(schema, ""))
                    && NamePattern.of(namePattern).test(name);
        }
    }

    List<List<@Nullable Object>> tables(Filter filter, List<String> types) {
        return matching(filter).stream()
                .filter(table -> types.contains(typeOf(table)))
                .sorted(Comparator.comparing(CatalogRows::typeOf))
                .map(table -> row(null, schemaOf(table), table.name(), typeOf(table)))
                .toList();
    }

    List<List<@Nullable Object>> columns(Filter filter, @Nullable String columnPattern) {
        Predicate<String> wanted = NamePattern.of(columnPattern);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (TableInfo table : matching(filter)) {
            int position = 0;
            for (ColumnInfo column : columnsOf(table)) {
                position++;
                if (wanted.test(column.name())) {
                    rows.add(describe(table, column, position));
                }
            }
        }
        return rows;
    }

    /// A view whose table or file has gone has no columns, and must not hide those of the others.
    private List<ColumnInfo> columnsOf(TableInfo table) {
        try {
            return session.describe(table.name());
        } catch (IngotException failure) {
            if (failure.sqlState().matches("(42|KD|0A).*")) {
                return List.of();
            }
            throw failure;
        }
    }

    private static List<@Nullable Object> describe(TableInfo table, ColumnInfo column, int position) {
        JdbcType type = JdbcType.of(column.type());
        return row(
                null,
                schemaOf(table),
                table.name(),
                column.name(),
                type.code(),
                column.type(),
                column.maxLength().orElse(type.precision()),
                null,
                type.isNumber() || type.scale() > 0 ? type.scale() : null,
                type.isNumber() ? RADIX : null,
                column.nullable() ? columnNullable : columnNoNulls,
                column.comment().orElse(null),
                null,
                null,
                null,
                type.code() == Types.VARCHAR ? type.precision() : null,
                position,
                column.nullable() ? "YES" : "NO",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    private List<TableInfo> matching(Filter filter) {
        return session.tables().stream()
                .filter(table -> filter.admits(schemaOf(table), table.name()))
                .sorted(Comparator.comparing(table -> !table.isTemporary()))
                .toList();
    }

    private static @Nullable String schemaOf(TableInfo table) {
        return table.isTemporary() ? null : JdbcConnection.SCHEMA;
    }

    private static String typeOf(TableInfo table) {
        if (table.isView()) {
            return "VIEW";
        }
        return table.isTemporary() ? "LOCAL TEMPORARY" : "TABLE";
    }

    static List<List<@Nullable Object>> types() {
        return TYPES.stream()
                .sorted(Comparator.comparingInt(name -> JdbcType.of(name).code()))
                .map(CatalogRows::describeType)
                .toList();
    }

    private static List<@Nullable Object> describeType(String name) {
        JdbcType type = JdbcType.of(name);
        String prefix = switch (type.code()) {
            case Types.VARCHAR -> "'";
            case Types.VARBINARY -> "X'";
            case Types.DATE, Types.TIMESTAMP -> name + " '";
            default -> null;
        };
        boolean text = type.code() == Types.VARCHAR;
        boolean decimal = type.code() == Types.DECIMAL;
        return row(
                name,
                type.code(),
                type.precision(),
                prefix,
                prefix == null ? null : "'",
                decimal ? "precision,scale" : null,
                (short) typeNullable,
                text,
                (short) (text ? typeSearchable : typePredBasic),
                false,
                decimal,
                false,
                null,
                (short) type.scale(),
                (short) (decimal ? type.precision() : type.scale()),
                null,
                null,
                type.isNumber() ? RADIX : null);
    }

    static List<List<@Nullable Object>> functions(Filter filter) {
        Map<String, String> descriptions = new TreeMap<>();
        for (FunctionSummary function : BuiltInFunctions.all()) {
            descriptions.merge(function.name(), function.description(), (one, other) -> one + " " + other);
        }
        return descriptions.entrySet().stream()
                .filter(function -> filter.admits(null, function.getKey()))
                .map(function -> row(
                        null, null, function.getKey(), function.getValue(), (short) functionNoTable, function.getKey()))
                .toList();
    }

    static List<@Nullable Object> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }
}
