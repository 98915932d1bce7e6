package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Window;
import dev.ingot.runtime.type.DataType;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/// A window function where the text has it, until [ExtractWindowExpressions] moves it into an operator.
///
/// @param call its target gives only a name and a type
record WindowExpression(WindowSpec spec, WindowCall call) implements AnalysisExpr {
    static Attribute placeholder(String name, DataType type) {
        return new Attribute(-1, name, type);
    }

    static boolean isIn(Expr expr) {
        return expr.exists(WindowExpression.class::isInstance);
    }

    /// Whether an operand is the same for all rows, so that it needs no column.
    static boolean isConstant(Expr operand) {
        return !operand.exists(node -> node instanceof Attribute || node instanceof AnalysisExpr)
                && operand.isDeterministic();
    }

    WindowExpression map(UnaryOperator<Expr> rewrite) {
        return new WindowExpression(spec.map(rewrite), call.map(rewrite));
    }

    @Override
    public DataType type() {
        return call.target().type();
    }

    @Override
    public List<Expr> children() {
        return Plans.expressions(new Window(Plans.oneRow(), spec, List.of(call)));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        Iterator<Expr> next = children.iterator();
        return map(_ -> next.next());
    }

    @Override
    public String describe(List<String> children) {
        return call.target().name() + "(" + String.join(", ", children) + ")";
    }
}
