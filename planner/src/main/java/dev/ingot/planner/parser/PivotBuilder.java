package dev.ingot.planner.parser;

import dev.ingot.planner.parser.SparkSqlParser.PivotAliasContext;
import dev.ingot.planner.parser.SparkSqlParser.PivotColumnsContext;
import dev.ingot.planner.parser.SparkSqlParser.PivotContext;
import dev.ingot.planner.parser.SparkSqlParser.PivotItemContext;
import dev.ingot.planner.parser.SparkSqlParser.UnpivotContext;
import dev.ingot.planner.parser.SparkSqlParser.UnpivotedContext;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedPivot;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedUnpivot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Builds PIVOT and UNPIVOT.
record PivotBuilder(ExpressionBuilder expressions) {
    Plan pivot(Plan input, PivotContext node) {
        return new UnresolvedPivot(
                input,
                Lists.map(node.aggregates, this::item),
                List.copyOf(columns(node.pivotColumns())),
                Lists.map(node.pivoted, this::item),
                Syntax.span(node));
    }

    Plan unpivot(Plan input, UnpivotContext node) {
        return new UnresolvedUnpivot(
                input,
                node.INCLUDE() != null,
                node.nameList() == null ? List.of(Syntax.name(node.valueName)) : Syntax.names(node.nameList()),
                Syntax.name(node.label),
                Lists.map(node.unpivoted(), PivotBuilder::columnSet),
                Syntax.span(node));
    }

    private UnresolvedSelect.Item item(PivotItemContext node) {
        return new UnresolvedSelect.Item(expressions.visit(node.expression()), alias(node.pivotAlias()));
    }

    private static UnresolvedUnpivot.ColumnSet columnSet(UnpivotedContext node) {
        List<UnresolvedColumn> columns = columns(node.pivotColumns());
        String joined = String.join("_", Lists.map(columns, UnresolvedColumn::name));
        return new UnresolvedUnpivot.ColumnSet(columns, Objects.requireNonNullElse(alias(node.pivotAlias()), joined));
    }

    private static List<UnresolvedColumn> columns(PivotColumnsContext node) {
        return Lists.map(node.qualifiedName(), ExpressionBuilder::column);
    }

    private static @Nullable String alias(@Nullable PivotAliasContext node) {
        return node == null ? null : Syntax.name(node.AS() == null ? node.bareAlias() : node.anyName());
    }
}
