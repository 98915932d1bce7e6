package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Applies the identities that hold in three-valued logic: flattens AND and OR, drops their neutral and repeated
/// terms, and moves NOT inwards. `p AND NOT p` is not among them, since it is NULL when `p` is.
public final class BooleanSimplification implements ExprRule<Expr> {
    @Override
    public Optional<Expr> rewrite(Expr expr, PlannerContext context) {
        return switch (expr) {
            case And and -> simplify(and, Predicates.conjuncts(and), Literal.FALSE, Predicates::and);
            case Or or -> simplify(or, Predicates.disjuncts(or), Literal.TRUE, Predicates::or);
            case Not(Not(Expr operand)) -> Optional.of(operand);
            case Not(Comparison(var op, Expr left, Expr right)) ->
                Optional.of(new Comparison(op.negate(), left, right));
            case Not(And(var terms)) -> Optional.of(new Or(Lists.map(terms, Not::new)));
            case Not(Or(var terms)) -> Optional.of(new And(Lists.map(terms, Not::new)));
            default -> Optional.empty();
        };
    }

    private static Optional<Expr> simplify(
            Expr junction, List<Expr> terms, Literal decisive, Function<List<Expr>, Expr> combine) {
        if (terms.contains(decisive)) {
            return Optional.of(decisive);
        }
        List<Expr> kept = Exprs.withoutRepeats(terms);
        return kept.size() > 1 && kept.equals(junction.children())
                ? Optional.empty()
                : Optional.of(combine.apply(kept));
    }
}
