package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Nullability;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A join without its inputs: its condition divided into keys and the rest.
///
/// @param nullAware whether it is NOT IN on its one key
public record JoinShape(
        JoinType type,
        List<Key> keys,
        Expr residual,
        boolean nullAware,
        @Nullable Attribute mark,
        JoinHint hint) {
    /// An equality between the sides. If `nullSafe`, NULL matches NULL.
    public record Key(Expr left, Expr right, boolean nullSafe) {
        public Expr side(boolean isLeft) {
            return isLeft ? left : right;
        }

        public Expr condition() {
            return nullSafe ? new NullSafeEqual(left, right) : Predicates.equal(left, right);
        }
    }

    static JoinShape of(Join join) {
        Predicate<Attribute> isRight = join.right().output()::contains;
        Key notIn = join.type() == JoinType.LEFT_ANTI ? notInKey(join, isRight) : null;
        if (notIn != null) {
            return new JoinShape(join.type(), List.of(notIn), Literal.TRUE, true, null, join.hint());
        }
        JoinShape inner = inner(Predicates.conjuncts(join.condition()), isRight);
        return new JoinShape(join.type(), inner.keys, inner.residual, false, join.mark(), join.hint());
    }

    static JoinShape inner(List<Key> keys, Expr residual) {
        return new JoinShape(JoinType.INNER, keys, residual, false, null, JoinHint.NONE);
    }

    /// A key is computed for every row of its side, so one that can fail is used only where no earlier conjunct
    /// needs both sides, and then only for rows that pass the earlier conjuncts on its own side.
    static JoinShape inner(List<Expr> conjuncts, Predicate<Attribute> isRight) {
        List<Key> keys = new ArrayList<>();
        List<Expr> residual = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            Key key = keyOf(conjunct, isRight);
            if (key != null && conjunct.canFail()) {
                key = keys.isEmpty() ? guarded(key, residual, isRight) : null;
            }
            if (key == null) {
                residual.add(conjunct);
            } else {
                keys.add(key);
            }
        }
        return inner(keys, Predicates.and(residual));
    }

    /// Keys and residual together again.
    public Expr condition() {
        List<Expr> equalities = Lists.map(keys, Key::condition);
        return nullAware
                ? new Or(List.of(equalities.getFirst(), new IsNull(equalities.getFirst())))
                : Predicates.and(Lists.concat(equalities, Predicates.conjuncts(residual)));
    }

    /// Whether rows of the left input come out although they have no match.
    boolean keepsUnmatchedLeft() {
        return type != JoinType.INNER && type != JoinType.LEFT_SEMI && type != JoinType.RIGHT_OUTER;
    }

    boolean keepsUnmatchedRight() {
        return type == JoinType.RIGHT_OUTER || type == JoinType.FULL_OUTER;
    }

    boolean canBuildLeft() {
        return !nullAware && type != JoinType.MARK && type != JoinType.SINGLE;
    }

    boolean canFail() {
        return type == JoinType.SINGLE
                || residual.canFail()
                || Lists.any(keys, key -> key.left.canFail() || key.right.canFail());
    }

    private static @Nullable Key keyOf(Expr conjunct, Predicate<Attribute> isRight) {
        boolean nullSafe = conjunct instanceof NullSafeEqual;
        if (!nullSafe && !(conjunct instanceof Comparison comparison && comparison.op() == CompareOp.EQUAL)) {
            return null;
        }
        Expr first = conjunct.children().get(0);
        Expr second = conjunct.children().get(1);
        if (!conjunct.isDeterministic()) {
            return null;
        }
        if (first.readsOneSide(isRight.negate()) && second.readsOneSide(isRight)) {
            return new Key(first, second, nullSafe);
        }
        return first.readsOneSide(isRight) && second.readsOneSide(isRight.negate())
                ? new Key(second, first, nullSafe)
                : null;
    }

    private static @Nullable Key guarded(Key key, List<Expr> earlier, Predicate<Attribute> isRight) {
        List<Expr> leftGuards = Lists.filter(earlier, guard -> guard.readsOneSide(isRight.negate()));
        List<Expr> rightGuards = Lists.filter(earlier, guard -> guard.readsOneSide(isRight));
        if (leftGuards.size() + rightGuards.size() < earlier.size()
                || Lists.any(earlier, guard -> guard.canFail() || !guard.isDeterministic())) {
            return null;
        }
        return new Key(guarded(key.left, leftGuards), guarded(key.right, rightGuards), key.nullSafe);
    }

    private static Expr guarded(Expr value, List<Expr> guards) {
        return guards.isEmpty() || !value.canFail()
                ? value
                : new Case(List.of(Predicates.and(guards)), List.of(value), Literal.nullOf(value.type()));
    }

    /// The key of a condition that holds when the sides are equal or either is NULL, however that is spelled.
    private static @Nullable Key notInKey(Join join, Predicate<Attribute> isRight) {
        List<Expr> terms = Predicates.disjuncts(join.condition());
        Key key = terms.size() < 2 ? null : keyOf(terms.getFirst(), isRight);
        if (key == null || key.nullSafe || key.left.type() instanceof NestedType) {
            return null;
        }
        Expr eitherNull = new IsNull(terms.getFirst());
        Expr leftNull = new IsNull(key.left);
        Expr rightNull = new IsNull(key.right);
        List<Expr> rest = terms.subList(1, terms.size());
        boolean coversNulls = rest.contains(eitherNull)
                || ((rest.contains(leftNull) || !Nullability.canBeNull(key.left, join.left()))
                        && (rest.contains(rightNull) || !Nullability.canBeNull(key.right, join.right())));
        return coversNulls && List.of(eitherNull, leftNull, rightNull).containsAll(rest) ? key : null;
    }
}
