package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.parser.SparkSqlParser.ExpressionContext;
import dev.ingot.planner.parser.SparkSqlParser.HintContext;
import dev.ingot.planner.parser.SparkSqlParser.IntersectContext;
import dev.ingot.planner.parser.SparkSqlParser.IntersectionContext;
import dev.ingot.planner.parser.SparkSqlParser.LateralViewContext;
import dev.ingot.planner.parser.SparkSqlParser.NamedQueryContext;
import dev.ingot.planner.parser.SparkSqlParser.QuantifierContext;
import dev.ingot.planner.parser.SparkSqlParser.QueryContext;
import dev.ingot.planner.parser.SparkSqlParser.QueryPrimaryContext;
import dev.ingot.planner.parser.SparkSqlParser.SelectContext;
import dev.ingot.planner.parser.SparkSqlParser.SelectItemContext;
import dev.ingot.planner.parser.SparkSqlParser.SortKeyContext;
import dev.ingot.planner.parser.SparkSqlParser.UnionOrExceptContext;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFilter;
import dev.ingot.planner.unresolved.UnresolvedHint;
import dev.ingot.planner.unresolved.UnresolvedInlineTable;
import dev.ingot.planner.unresolved.UnresolvedLimit;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.planner.unresolved.UnresolvedSetOperation;
import dev.ingot.planner.unresolved.UnresolvedSetOperation.Kind;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.planner.unresolved.UnresolvedWith;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Builds the unresolved plans of one statement's queries.
final class QueryBuilder {
    private final Nesting nesting = new Nesting();
    private final ExpressionBuilder expressions = new ExpressionBuilder(this, nesting);
    private final RelationBuilder relations = new RelationBuilder(this, expressions, nesting);

    Plan query(QueryContext node) {
        if (node.insertInto() != null) {
            throw Syntax.error("INSERT cannot stand inside another statement", Syntax.span(node.insertInto()));
        }
        return outermost(node);
    }

    /// A query whose INSERT, if it has one after WITH, is left to the caller.
    Plan outermost(QueryContext node) {
        WindowBuilder.check(node.windowClause());
        Span span = Syntax.span(node);
        Plan plan = unionsAndExcepts(node);
        List<SortOrder> orders = orders(node);
        if (!orders.isEmpty()) {
            UnresolvedSelect select = plan instanceof UnresolvedSelect unordered
                            && unordered.orderBy().isEmpty()
                    ? unordered
                    : UnresolvedSelect.all(plan, span);
            plan = select.withOrderBy(orders);
        }
        if (node.limit != null || node.offset != null) {
            List<ExpressionContext> amounts = node.expression();
            plan = new UnresolvedLimit(
                    plan,
                    expressions.optional(node.limit),
                    expressions.optional(node.offset),
                    Syntax.span(amounts.getFirst(), amounts.getLast()));
        } else if (node.LIMIT() != null) {
            plan = new UnresolvedLimit(plan, null, null, span);
        }
        return node.WITH() == null
                ? plan
                : new UnresolvedWith(
                        Lists.map(node.namedQuery(), named -> definition(named, node.RECURSIVE() != null)),
                        node.RECURSIVE() != null,
                        plan);
    }

    /// Each value of the keys of DISTRIBUTE BY counts as a partition, and partitions come in order.
    private List<SortOrder> orders(QueryContext node) {
        List<SortOrder> within = Lists.map(node.sortKey(), this::sortOrder);
        if (node.partitioning() == null) {
            return within;
        }
        if (node.ORDER() != null || (node.partitioning().CLUSTER() != null && node.SORT() != null)) {
            throw QueryException.unsupported("this combination of ORDER BY, SORT BY, DISTRIBUTE BY and CLUSTER BY")
                    .at(Syntax.span(node.partitioning()));
        }
        List<Expr> keys =
                Lists.filter(expressions.all(node.partitioning().expression()), key -> !(key instanceof Literal));
        return Lists.concat(Lists.map(keys, key -> new SortOrder(key, true, true)), within);
    }

    Expr subquery(Subquery.Kind kind, List<Expr> operands, QueryContext node, Span span) {
        return new UnresolvedSubquery(kind, operands, query(node), span);
    }

    static boolean isDistinct(@Nullable QuantifierContext quantifier) {
        return quantifier != null && quantifier.DISTINCT() != null;
    }

    private static boolean isAll(@Nullable QuantifierContext quantifier) {
        return quantifier != null && quantifier.ALL() != null;
    }

    private UnresolvedWith.Definition definition(NamedQueryContext node, boolean recursive) {
        SubqueryAlias query = new SubqueryAlias(
                query(node.query()), Syntax.name(node.name()), Syntax.names(node.nameList()), Syntax.span(node.name()));
        if (node.levels == null) {
            return new UnresolvedWith.Definition(query, OptionalLong.empty());
        }
        if (!recursive || !node.levels.getText().matches("\\d{1,18}")) {
            throw Syntax.error("MAX RECURSION LEVEL needs WITH RECURSIVE and a whole number", Syntax.span(node.levels));
        }
        return new UnresolvedWith.Definition(query, OptionalLong.of(Long.parseLong(node.levels.getText())));
    }

    SortOrder sortOrder(SortKeyContext node) {
        boolean ascending = node.DESC() == null;
        boolean nullsFirst = node.NULLS() == null ? ascending : node.FIRST() != null;
        return new SortOrder(expressions.visit(node.expression()), ascending, nullsFirst);
    }

    /// A run of one kind of UNION becomes one node, however long it is.
    private Plan unionsAndExcepts(QueryContext node) {
        Plan plan = intersection(node.intersection());
        List<UnionOrExceptContext> steps = node.unionOrExcept();
        int levels = 0;
        for (int next = 0; next < steps.size(); levels++) {
            UnionOrExceptContext first = steps.get(next);
            nesting.enter(first.start);
            List<Plan> inputs = new ArrayList<>(List.of(plan));
            do {
                inputs.add(intersection(steps.get(next++).intersection()));
            } while (next < steps.size() && isSameUnion(first, steps.get(next)));
            Kind kind = first.UNION() == null ? Kind.EXCEPT : Kind.UNION;
            plan = new UnresolvedSetOperation(kind, isAll(first.quantifier()), inputs, Syntax.span(first.operator));
        }
        nesting.leave(levels);
        return plan;
    }

    private static boolean isSameUnion(UnionOrExceptContext one, UnionOrExceptContext other) {
        return one.UNION() != null && other.UNION() != null && isAll(one.quantifier()) == isAll(other.quantifier());
    }

    private Plan intersection(IntersectionContext node) {
        Plan plan = primary(node.queryPrimary());
        List<IntersectContext> steps = node.intersect();
        for (IntersectContext step : steps) {
            nesting.enter(step.start);
            List<Plan> inputs = List.of(plan, primary(step.queryPrimary()));
            plan = new UnresolvedSetOperation(
                    Kind.INTERSECT, isAll(step.quantifier()), inputs, Syntax.span(step.start));
        }
        nesting.leave(steps.size());
        return plan;
    }

    private Plan primary(QueryPrimaryContext node) {
        if (node.select() != null) {
            return select(node.select());
        }
        if (node.query() != null) {
            return query(node.query());
        }
        Plan relation = node.TABLE() == null
                ? relations.visit(node.inlineTable())
                : RelationBuilder.named(node.qualifiedName());
        return UnresolvedSelect.all(relation, Syntax.span(node));
    }

    private Plan select(SelectContext node) {
        WindowBuilder.check(node.windowClause());
        Span span = Syntax.span(node);
        if (node.FROM().size() > 1) {
            throw Syntax.error(
                    "a SELECT has only one FROM", Syntax.span(node.FROM(1).getSymbol()));
        }
        Plan input = node.FROM().isEmpty()
                ? new UnresolvedInlineTable(List.of(List.of()), span)
                : relations.from(node.relation());
        for (LateralViewContext view : node.lateralView()) {
            input = relations.lateralView(input, view);
        }
        for (HintContext hint : node.hint()) {
            input = hint(input, hint);
        }
        if (node.where != null) {
            input = new UnresolvedFilter(input, expressions.visit(node.where), Syntax.span(node.where));
        }
        return new UnresolvedSelect(
                input,
                isDistinct(node.quantifier()),
                Lists.map(node.selectItem(), this::item),
                node.groupBy() == null ? null : new GroupByBuilder(expressions, node.groupBy()).build(),
                expressions.optional(node.having),
                expressions.optional(node.qualify),
                List.of(),
                span);
    }

    private UnresolvedSelect.Item item(SelectItemContext node) {
        Expr value = expressions.visit(node.getChild(0));
        if (node.getChildCount() == 1) {
            return new UnresolvedSelect.Item(value, null);
        }
        if (node.nameList() != null) {
            return new UnresolvedSelect.Item(
                    new NestedSyntax.Columns(value, Syntax.names(node.nameList()), Syntax.span(node)), null);
        }
        return new UnresolvedSelect.Item(value, Syntax.name(node.AS() == null ? node.bareAlias() : node.anyName()));
    }

    private Plan hint(Plan input, HintContext node) {
        List<String> names = Lists.map(
                node.expression(),
                parameter -> expressions.visit(parameter) instanceof UnresolvedColumn name
                        ? name.name()
                        : parameter.getText());
        return new UnresolvedHint(input, Syntax.name(node.name()).toUpperCase(Locale.ROOT), names);
    }
}
