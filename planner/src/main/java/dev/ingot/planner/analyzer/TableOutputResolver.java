package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.text.Varchar;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/// Fits the query of an INSERT to its table, by Spark's ANSI rules for store assignment.
record TableOutputResolver(Environment environment, Statement.Insert insert, List<ColumnDefinition> table) {
    private static final SqlState CANNOT_STORE = new SqlState("KD000");

    Plan resolve(Plan query) {
        try {
            List<String> names = insert.byName() ? Lists.map(query.output(), Attribute::name) : insert.columns();
            List<Column> filled = names.isEmpty() ? columns() : Lists.map(names, this::column);
            Map<Column, Expr> values = values(filled, query.output());
            return new Project(query, Lists.map(table, definition -> stored(definition, values)));
        } catch (QueryException e) {
            throw e.at(insert.table().span());
        }
    }

    private Assignment stored(ColumnDefinition definition, Map<Column, Expr> values) {
        Column column = definition.column();
        Expr value = values.getOrDefault(column, Literal.nullOf(column.type()));
        OptionalInt maxLength = definition.maxLength();
        if (maxLength.isPresent()) {
            value = new Call(Varchar.bind(maxLength.getAsInt()), List.of(value));
        }
        if (definition.padded()) {
            value = CharPadding.pad(value, maxLength.getAsInt(), environment);
        }
        return new Assignment(environment.fresh(column.name(), column.type()), value);
    }

    private List<Column> columns() {
        return Lists.map(table, ColumnDefinition::column);
    }

    private Column column(String name) {
        for (Column column : columns()) {
            if (environment.names().same(column.name(), name)) {
                return column;
            }
        }
        QueryException error = new QueryException(
                insert.byName() ? CANNOT_STORE : SqlState.UNKNOWN_COLUMN,
                "table \"" + insert.table().text() + "\" has no column \"" + name + "\"");
        throw Spelling.suggesting(error, name, Lists.map(columns(), Column::name));
    }

    private Map<Column, Expr> values(List<Column> filled, List<Attribute> given) {
        if (given.size() != filled.size()) {
            throw new QueryException(
                    AnalysisErrors.COLUMN_LIST_MISMATCH,
                    "INSERT fills " + filled.size() + " columns, but its query has " + given.size());
        }
        Map<Column, Expr> values = new HashMap<>();
        for (Column column : filled) {
            Attribute value = given.get(values.size());
            if (!isStorable(value.type(), column.type())) {
                throw new QueryException(
                                CANNOT_STORE,
                                "column \"" + column.name() + "\" is "
                                        + column.type().sql() + " and cannot take "
                                        + value.type().sql())
                        .withHint("convert the value with CAST");
            }
            if (values.put(column, environment.coercion().cast(value, column.type())) != null) {
                throw AnalysisErrors.duplicateColumn(column.name());
            }
        }
        return values;
    }

    private static boolean isStorable(DataType from, DataType to) {
        return Casts.isAssignable(from, to)
                || (from instanceof IntervalType
                        && CommonTypes.withoutStringPromotion(from, to) instanceof IntervalType
                        && to != Primitive.VOID);
    }
}
