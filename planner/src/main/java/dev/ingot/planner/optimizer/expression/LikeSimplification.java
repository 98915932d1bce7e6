package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.LikePattern;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;

/// Turns a LIKE whose pattern is plain text, with at most a `%` at either end, into the simpler test that it means.
public final class LikeSimplification implements ExprRule<Call> {
    @Override
    public Optional<Expr> rewrite(Call call, PlannerContext context) {
        return LikePattern.of(call.function())
                .flatMap(pattern -> simplify(call.operands().getFirst(), pattern, context));
    }

    private static Optional<Expr> simplify(Expr text, LikePattern pattern, PlannerContext context) {
        if (pattern.isExact()) {
            return Optional.of(Predicates.equal(text, new Literal(pattern.prefix(), Primitive.STRING)));
        }
        List<String> pieces = Lists.filter(
                Lists.concat(List.of(pattern.prefix(), pattern.suffix()), pattern.infixes()),
                piece -> !piece.isEmpty());
        if (pieces.size() != 1) {
            return Optional.empty();
        }
        String function =
                !pattern.prefix().isEmpty() ? "startswith" : !pattern.suffix().isEmpty() ? "endswith" : "contains";
        return Optional.of(Exprs.call(
                function,
                List.of(text, new Literal(pieces.getFirst(), Primitive.STRING)),
                context.settings().timeZone()));
    }
}
