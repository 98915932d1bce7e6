package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Computes an expression whose operands are all constants. One that fails stays in the plan, since no row may reach
/// it. So do large values, once a statement has made its share of them.
public final class ConstantFolding implements ExprRule<Expr> {
    private record Allowance(MemoryBudget heap) {}

    @Override
    public Optional<Expr> rewrite(Expr expr, PlannerContext context) {
        List<Expr> operands = expr.children();
        if (operands.isEmpty() && !(expr instanceof Call)) {
            return Optional.empty();
        }
        List<@Nullable Object> values = new ArrayList<>(operands.size());
        for (Expr operand : operands) {
            if (!(operand instanceof Literal literal)) {
                return Optional.empty();
            }
            values.add(literal.value());
        }
        DataType type = operands.isEmpty() ? expr.type() : operands.getFirst().type();
        return switch (expr) {
            case Call _, Arithmetic _, Cast _ -> invoke(((Invocation) expr).function(), values, context);
            case Comparison comparison -> truth(compare(comparison.op(), type, values.get(0), values.get(1)));
            case NullSafeEqual _ ->
                truth(
                        values.contains(null)
                                ? Boolean.valueOf(Objects.equals(values.get(0), values.get(1)))
                                : compare(CompareOp.EQUAL, type, values.get(0), values.get(1)));
            case IsNull _ -> truth(values.getFirst() == null);
            case Not _ -> truth(values.getFirst() instanceof Boolean value ? Boolean.valueOf(!value) : null);
            case InList _ -> truth(isIn(type, values));
            case And _,
                    Or _,
                    Case _,
                    Coalesce _,
                    HigherOrder _,
                    LambdaVariable _,
                    Attribute _,
                    Literal _,
                    AnalysisExpr _ -> Optional.empty();
        };
    }

    private static Optional<Expr> invoke(
            ScalarFunction function, List<@Nullable Object> values, PlannerContext context) {
        return invoke(
                function,
                values,
                context.memo(Allowance.class, _ -> new Allowance(Constants.allowance()))
                        .heap());
    }

    /// The literal that a call gives, unless it is random, fails or finds no room in `heap`.
    public static Optional<Expr> invoke(ScalarFunction function, List<@Nullable Object> values, MemoryBudget heap) {
        if (function.has(ScalarFunction.Trait.NONDETERMINISTIC)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Literal(Constants.invoke(function, values, heap), function.resultType()));
        } catch (QueryException _) {
            return Optional.empty();
        }
    }

    private static @Nullable Boolean compare(
            CompareOp op, DataType type, @Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? null : Boolean.valueOf(op.holds(Constants.compare(type, left, right)));
    }

    private static @Nullable Boolean isIn(DataType type, List<@Nullable Object> values) {
        for (Object candidate : values.subList(1, values.size())) {
            if (Boolean.TRUE.equals(compare(CompareOp.EQUAL, type, values.getFirst(), candidate))) {
                return true;
            }
        }
        return values.contains(null) ? null : Boolean.FALSE;
    }

    private static Optional<Expr> truth(@Nullable Boolean value) {
        return Optional.of(new Literal(value, Primitive.BOOLEAN));
    }
}
