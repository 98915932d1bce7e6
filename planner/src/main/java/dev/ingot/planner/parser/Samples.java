package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parser.SparkSqlParser.SampleContext;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedFilter;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedLimit;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Writes TABLESAMPLE as the LIMIT or the random filter that it is.
record Samples(ExpressionBuilder expressions) {
    private static final int PERCENT = 100;

    Plan of(Plan relation, @Nullable SampleContext node) {
        if (node == null) {
            return relation;
        }
        Span span = Syntax.span(node);
        if (node.rows != null) {
            return new UnresolvedLimit(relation, expressions.visit(node.rows), null, span);
        }
        double fraction = node.BUCKET() == null
                ? (node.minus == null ? 1 : -1) * number(node.share.getText(), span) / PERCENT
                : number(node.share.getText(), span) / number(node.buckets.getText(), span);
        if (!(fraction >= 0 && fraction <= 1)) {
            throw Syntax.error("a sample must be from 0 to 100 percent of the rows", span);
        }
        List<Expr> seed = node.seed == null ? List.of() : List.of(NumberLiterals.read(node.seed.getText(), span));
        List<Expr> operands =
                List.of(new UnresolvedFunction("rand", seed, span), new Literal(fraction, Primitive.DOUBLE));
        return new UnresolvedFilter(relation, new UnresolvedOperator(Operator.LESS, operands, span), span);
    }

    private static double number(String text, Span span) {
        return ((Number) Objects.requireNonNull(NumberLiterals.read(text, span).value())).doubleValue();
    }
}
