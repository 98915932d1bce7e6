package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.parser.SparkSqlParser.BetweenContext;
import dev.ingot.planner.parser.SparkSqlParser.InListContext;
import dev.ingot.planner.parser.SparkSqlParser.InSubqueryContext;
import dev.ingot.planner.parser.SparkSqlParser.IsContext;
import dev.ingot.planner.parser.SparkSqlParser.IsDistinctContext;
import dev.ingot.planner.parser.SparkSqlParser.LikeContext;
import dev.ingot.planner.parser.SparkSqlParser.LikeManyContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/// Builds a test that follows a value: BETWEEN, IN, LIKE or IS.
final class PredicateBuilder extends SparkSqlBaseVisitor<Expr> {

    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;
    private final Expr value;
    private final Span span;

    PredicateBuilder(ExpressionBuilder expressions, QueryBuilder queries, Expr value, Span span) {
        this.expressions = expressions;
        this.queries = queries;
        this.value = value;
        this.span = span;
    }

    @Override
    public Expr visitBetween(BetweenContext node) {
        return negateIf(
                node.NOT() != null, new UnresolvedFunction("between", valueAnd(expressions.all(node.value())), span));
    }

    @Override
    public Expr visitInSubquery(InSubqueryContext node) {
        return negateIf(
                node.NOT() != null,
                queries.subquery(Subquery.Kind.IN, ExpressionBuilder.fields(value), node.query(), span));
    }

    @Override
    public Expr visitInList(InListContext node) {
        return negateIf(node.NOT() != null, test(Operator.IN, expressions.all(node.expression())));
    }

    @Override
    public Expr visitLike(LikeContext node) {
        List<Expr> operands = new ArrayList<>(List.of(expressions.visit(node.value())));
        if (node.ESCAPE() != null) {
            String escape = StringLiterals.read(node.stop);
            if (escape.length() != 1) {
                throw new QueryException(SqlState.INVALID_LITERAL, "ESCAPE takes exactly one character")
                        .at(Syntax.span(node.stop));
            }
            operands.add(LiteralBuilder.string(escape));
        }
        return negateIf(node.NOT() != null, match(node.kind.getType(), operands));
    }

    @Override
    public Expr visitLikeMany(LikeManyContext node) {
        List<Expr> matches = Lists.map(
                expressions.all(node.expression()),
                pattern -> negateIf(node.NOT() != null, match(node.kind.getType(), List.of(pattern))));
        return matches.size() == 1
                ? matches.getFirst()
                : new UnresolvedOperator(node.ALL() == null ? Operator.OR : Operator.AND, matches, span);
    }

    @Override
    public Expr visitIs(IsContext node) {
        if (node.TRUE() == null && node.FALSE() == null) {
            return test(node.NOT() == null ? Operator.IS_NULL : Operator.IS_NOT_NULL, List.of());
        }
        return negateIf(node.NOT() != null, test(Operator.NULL_SAFE_EQUAL, List.of(LiteralBuilder.word(node.kind))));
    }

    @Override
    public Expr visitIsDistinct(IsDistinctContext node) {
        return negateIf(node.NOT() == null, test(Operator.NULL_SAFE_EQUAL, List.of(expressions.visit(node.value()))));
    }

    private Expr match(int keyword, List<Expr> pattern) {
        return keyword == SparkSqlLexer.LIKE
                ? test(Operator.LIKE, pattern)
                : new UnresolvedFunction(keyword == SparkSqlLexer.ILIKE ? "ilike" : "rlike", valueAnd(pattern), span);
    }

    private Expr test(Operator operator, List<Expr> others) {
        return new UnresolvedOperator(operator, valueAnd(others), span);
    }

    private List<Expr> valueAnd(List<Expr> others) {
        return Lists.concat(List.of(value), others);
    }

    private Expr negateIf(boolean negated, Expr test) {
        return negated ? new UnresolvedOperator(Operator.NOT, List.of(test), span) : test;
    }
}
