package dev.ingot.engine;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parameter.Markers;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedInlineTable;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedSource;
import dev.ingot.runtime.host.HeapSource;
import dev.ingot.runtime.host.JavaTypes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// `INSERT ... VALUES (?, ?)` for many rows of parameters, as one insert of a query over those rows.
final class BatchInsert {
    private final Statement.Insert insert;
    private final List<Expr> cells;
    private final Markers markers;

    private BatchInsert(Statement.Insert insert, List<Expr> cells, Markers markers) {
        this.insert = insert;
        this.cells = cells;
        this.markers = markers;
    }

    /// Declines unless the query is one row of literals and markers, each perhaps in a cast. Elsewhere a column need
    /// not mean what a literal does.
    static Optional<BatchInsert> of(Statement.Insert insert, Markers markers) {
        if (insert.query() instanceof UnresolvedSelect select
                && select.equals(UnresolvedSelect.all(select.input(), select.span()))
                && select.input() instanceof UnresolvedInlineTable(List<List<Expr>> rows, var _)
                && rows.size() == 1
                && Lists.all(rows.getFirst(), BatchInsert::isPlain)) {
            return Optional.of(new BatchInsert(insert, rows.getFirst(), markers));
        }
        return Optional.empty();
    }

    private static boolean isPlain(Expr cell) {
        return cell instanceof UnresolvedParameter
                || cell instanceof Literal
                || cell instanceof TypedLiteral
                || (cell instanceof UnresolvedCast cast && isPlain(cast.operand()));
    }

    /// Inserts the rows in order: at once, for as long as each parameter's values have one type.
    Outcome run(Run run, List<@Nullable Object[]> rows, LongConsumer stored) {
        boolean[] rescales = new boolean[markers.count()];
        Arrays.fill(rescales, true);
        for (int cell = 0; cell < cells.size(); cell++) {
            if (!isStoredAsNumber(run, cell)) {
                cells.get(cell).forEach(part -> {
                    if (part instanceof UnresolvedParameter marker) {
                        rescales[markers.indexOf(marker)] = false;
                    }
                });
            }
        }
        rows.forEach(row -> markers.checkCount(row.length));
        for (int from = 0, to; from < rows.size(); from = to) {
            DataType[] types = new DataType[markers.count()];
            Arrays.fill(types, Primitive.VOID);
            to = from;
            while (to < rows.size() && widen(types, rows.get(to), rescales)) {
                to++;
            }
            List<@Nullable Object[]> alike = rows.subList(from, to);
            run.part(part -> new CatalogCommands(part).insert(over(types, alike)));
            alike.forEach(_ -> stored.accept(1));
        }
        return Outcome.stored(rows.size());
    }

    /// Whether trailing zeros make no difference to a cell.
    private boolean isStoredAsNumber(Run run, int cell) {
        if (cells.get(cell) instanceof UnresolvedCast cast) {
            return cast.target().isNumeric() && cast.operand() instanceof UnresolvedParameter;
        }
        if (!(run.openCatalog().relation(insert.table().text()) instanceof Relation.Table table)) {
            return false;
        }
        List<Column> columns = table.rows().columns();
        return insert.columns().isEmpty()
                ? cell < columns.size() && columns.get(cell).type().isNumeric()
                : cell < insert.columns().size()
                        && Lists.any(
                                columns,
                                column -> column.type().isNumeric()
                                        && column.name()
                                                .equalsIgnoreCase(
                                                        insert.columns().get(cell)));
    }

    /// Makes `types` hold one more row, and says whether they can without changing what any value means.
    private static boolean widen(DataType[] types, @Nullable Object[] row, boolean[] rescales) {
        for (int index = 0; index < row.length; index++) {
            DataType next = JavaTypes.ofValue(row[index]);
            DataType wider = JavaTypes.holdingBoth(types[index], next);
            if (wider == null || (!rescales[index] && differInScale(types[index], next))) {
                return false;
            }
            types[index] = wider;
        }
        return true;
    }

    private static boolean differInScale(DataType one, DataType other) {
        if (one instanceof NestedType.ArrayType(DataType left)
                && other instanceof NestedType.ArrayType(DataType right)) {
            return differInScale(left, right);
        }
        return one instanceof DecimalType first
                && other instanceof DecimalType second
                && first.scale() != second.scale();
    }

    private Statement.Insert over(DataType[] types, List<@Nullable Object[]> rows) {
        List<Column> columns =
                Lists.map(Lists.indexes(types.length), index -> new Column(columnName(index), types[index]));
        Plan source = new UnresolvedSource(
                "parameters", HeapSource.of(columns, rows.size(), column -> row -> rows.get(row)[column]));
        List<UnresolvedSelect.Item> items = Lists.map(
                cells,
                cell -> new UnresolvedSelect.Item(
                        cell.transformUp(part -> part instanceof UnresolvedParameter marker
                                ? new UnresolvedColumn(List.of(columnName(markers.indexOf(marker))), marker.span())
                                : part),
                        null));
        return new Statement.Insert(
                insert.table(),
                insert.columns(),
                UnresolvedSelect.all(source, insert.table().span()).withItems(items));
    }

    private static String columnName(int parameter) {
        return "parameter" + (parameter + 1);
    }
}
