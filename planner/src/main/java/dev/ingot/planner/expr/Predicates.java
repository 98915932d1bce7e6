package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// Takes predicates apart and puts them together, always keeping the order of their terms.
public final class Predicates {
    private Predicates() {}

    /// The terms that must all be true; none for TRUE.
    public static List<Expr> conjuncts(Expr predicate) {
        if (!(predicate instanceof And(List<Expr> terms))) {
            return predicate.equals(Literal.TRUE) ? List.of() : List.of(predicate);
        }
        List<Expr> flat = new ArrayList<>(terms.size());
        terms.forEach(term -> flat.addAll(conjuncts(term)));
        return flat;
    }

    /// The terms of which one must be true; none for FALSE.
    public static List<Expr> disjuncts(Expr predicate) {
        if (!(predicate instanceof Or(List<Expr> terms))) {
            return predicate.equals(Literal.FALSE) ? List.of() : List.of(predicate);
        }
        List<Expr> flat = new ArrayList<>(terms.size());
        terms.forEach(term -> flat.addAll(disjuncts(term)));
        return flat;
    }

    public static Expr and(Expr first, Expr second) {
        return and(List.of(first, second));
    }

    public static Expr and(List<Expr> terms) {
        List<Expr> flat = conjuncts(new And(terms));
        return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.getFirst() : new And(List.copyOf(flat));
    }

    public static Expr or(List<Expr> terms) {
        List<Expr> flat = disjuncts(new Or(terms));
        return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.getFirst() : new Or(List.copyOf(flat));
    }

    public static Expr equal(Expr left, Expr right) {
        return new Comparison(CompareOp.EQUAL, left, right);
    }

    public static Expr isNotNull(Expr operand) {
        return new Not(new IsNull(operand));
    }

    /// Whether `predicate` cannot be true for a row in which the chosen attributes are all NULL.
    public static boolean rejectsNull(Expr predicate, Predicate<Attribute> isNull) {
        return switch (predicate) {
            case And(var terms) -> Lists.any(terms, term -> rejectsNull(term, isNull));
            case Or(var terms) -> Lists.all(terms, term -> rejectsNull(term, isNull));
            case Not(IsNull(Expr operand)) -> becomesNull(operand, isNull);
            default -> becomesNull(predicate, isNull);
        };
    }

    /// Whether `expr` is sure to be NULL for a row in which the chosen attributes are all NULL.
    public static boolean becomesNull(Expr expr, Predicate<Attribute> isNull) {
        return switch (expr) {
            case Attribute attribute -> isNull.test(attribute);
            case Literal literal -> literal.value() == null;
            case Call call -> call.isNullIfAny(operand -> becomesNull(operand, isNull));
            case Arithmetic _, Cast _, Comparison _, Not _ ->
                Lists.any(expr.children(), child -> becomesNull(child, isNull));
            case Coalesce _, And _, Or _ -> Lists.all(expr.children(), child -> becomesNull(child, isNull));
            case InList list -> becomesNull(list.value(), isNull);
            case HigherOrder loop -> becomesNull(loop.collection(), isNull);
            case LambdaVariable _, Case _, IsNull _, NullSafeEqual _, AnalysisExpr _ -> false;
        };
    }

    /// That the lists agree position by position, with NULL equal to NULL.
    public static List<Expr> allSame(List<? extends Expr> left, List<? extends Expr> right) {
        return Lists.zip(left, right, NullSafeEqual::new);
    }
}
