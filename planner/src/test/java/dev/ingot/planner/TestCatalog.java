package dev.ingot.planner;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/// The small tables that plan tests read. What Ingot measures of them matters to rules, so each says what holds.
public final class TestCatalog implements Catalog {
    private static final DataType MONEY = new DecimalType(12, 2);
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");

    private final Map<String, CatalogEntry> entries = new LinkedHashMap<>();

    public TestCatalog() {
        // Only `id` is unique, and only `amount` and `note` have NULLs. `units` runs from 0 to 9, and `serial` up to
        // the greatest BIGINT.
        table(
                "sales",
                1000,
                new Generated("id", Primitive.INT, row -> row),
                new Generated("customer", Primitive.INT, row -> row * 7 % 100),
                new Generated("product", Primitive.INT, row -> row * 3 % 20),
                new Generated("region", Primitive.STRING, row -> REGIONS.get(row % 4)),
                new Generated(
                        "day",
                        Primitive.DATE,
                        row -> (int) LocalDate.of(2020, 1, 1).toEpochDay() + row % 365),
                new Generated("amount", MONEY, row -> row % 50 == 0 ? null : BigDecimal.valueOf(row * 37L % 10_000, 2)),
                new Generated("units", Primitive.INT, row -> row % 10),
                new Generated("serial", Primitive.BIGINT, row -> Long.MAX_VALUE - row / 2),
                new Generated("note", Primitive.STRING, row -> row % 3 == 0 ? null : "note " + row % 17));
        // `key` and `name` are unique, and `referrer` has NULLs.
        table(
                "customers",
                100,
                new Generated("key", Primitive.INT, row -> row),
                new Generated("name", Primitive.STRING, row -> "customer " + row),
                new Generated("home", Primitive.STRING, row -> REGIONS.get(row % 4)),
                new Generated("referrer", Primitive.INT, row -> row % 5 == 0 ? null : row / 2),
                new Generated("score", Primitive.DOUBLE, row -> row % 7 / 2.0));
        // `sku` is unique, and there are no NULLs.
        table(
                "products",
                20,
                new Generated("sku", Primitive.INT, row -> row),
                new Generated("brand", Primitive.STRING, row -> "brand " + row % 5),
                new Generated("size", Primitive.INT, row -> 1 + row % 8));
        // The fields of `place` are stored apart, as in a Parquet file.
        List<Column> place = List.of(new Column("city", Primitive.STRING), new Column("floor", Primitive.INT));
        entries.put(
                "offices",
                new CatalogEntry.Table(new SplitStructs(List.of(
                        new Column("owner", Primitive.INT), new Column("place", new NestedType.StructType(place))))));
    }

    private record SplitStructs(List<Column> columns) implements TableSource {
        @Override
        public ColumnFormat format(int column) {
            return ColumnFormat.plain(columns.get(column).type());
        }

        @Override
        public long maxRows() {
            return 10;
        }

        @Override
        public TableStatistics statistics() {
            return new TableStatistics(maxRows(), true, Lists.map(columns, _ -> ColumnStatistics.UNKNOWN));
        }

        @Override
        public TableScan scan(ScanRequest request) {
            throw QueryException.unsupported("reading files in a plan test");
        }

        @Override
        public Optional<TableSource> withField(int column, int field) {
            return Optional.of(new SplitStructs(
                    Lists.concat(columns, List.of(columns.get(column).field(field)))));
        }
    }

    private record Generated(String name, DataType type, IntFunction<Object> valueAt) {}

    private void table(String name, int rows, Generated... generated) {
        List<Generated> columns = List.of(generated);
        entries.put(
                name,
                new CatalogEntry.Table(new ValuesSource(
                        Lists.map(columns, column -> new Column(column.name(), column.type())),
                        Lists.map(
                                Lists.indexes(rows),
                                row -> Lists.map(
                                        columns, column -> column.valueAt().apply(row))))));
    }

    /// The stages of a query over these tables.
    public QueryPlans plan(String sql, PlannerSettings settings) {
        return new QueryPlans(((Statement.Query) SqlParser.parse(sql)).plan(), this, settings);
    }

    @Override
    public Optional<CatalogEntry> find(String name) {
        return Optional.ofNullable(entries.get(name.toLowerCase(Locale.ROOT)));
    }

    @Override
    public Collection<String> names() {
        return entries.keySet();
    }

    @Override
    public TableSource open(FileLocation location) {
        throw QueryException.unsupported("reading files in a plan test");
    }
}
