package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.runtime.range.RangeIndex;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What a join's condition says or implies in the form `build op probe`, with one side's columns in each operand.
public record Inequality(Expr build, CompareOp op, Expr probe) {
    /// Fewer candidates for each probe row than this are quicker to try than to search.
    public static final int CANDIDATES_WORTH_A_SEARCH = 16;

    /// Up to two by which candidates can be found. A pair that bounds one value from both sides is preferred, and then
    /// one that points both ways, as an overlap does.
    public static List<Inequality> among(Expr residual, Predicate<Attribute> isBuild) {
        List<Inequality> all = new ArrayList<>();
        for (Expr conjunct : Predicates.conjuncts(residual)) {
            if (conjunct instanceof Comparison bound
                    && bound.op() != CompareOp.EQUAL
                    && bound.op() != CompareOp.NOT_EQUAL
                    && !(bound.left().type() instanceof NestedType)
                    && conjunct.isDeterministic()) {
                Inequality plain = of(bound, isBuild);
                if (plain != null) {
                    all.add(plain);
                } else {
                    for (List<Comparison> arrangements : Differences.impliedBy(bound)) {
                        arrangements.stream()
                                .map(implied -> of(implied, isBuild))
                                .filter(Objects::nonNull)
                                .limit(1)
                                .forEach(all::add);
                    }
                }
            }
        }
        List<Inequality> best = all.subList(0, Math.min(2, all.size()));
        for (int i = 0; i < all.size(); i++) {
            for (Inequality other : all.subList(i + 1, all.size())) {
                if (all.get(i).sharpness(other) > best.getFirst().sharpness(best.getLast())) {
                    best = List.of(all.get(i), other);
                }
            }
        }
        return best;
    }

    public static List<Inequality> of(PhysicalJoin join) {
        return among(join.residual(), column -> join.build().output().contains(column));
    }

    private static @Nullable Inequality of(Comparison comparison, Predicate<Attribute> isBuild) {
        Expr left = comparison.left();
        Expr right = comparison.right();
        if (left.readsOneSide(isBuild) && right.readsOneSide(isBuild.negate())) {
            return new Inequality(left, comparison.op(), right);
        }
        return right.readsOneSide(isBuild) && left.readsOneSide(isBuild.negate())
                ? new Inequality(right, comparison.op().flip(), left)
                : null;
    }

    private int sharpness(Inequality other) {
        if (RangeIndex.Test.favoursLess(op) == RangeIndex.Test.favoursLess(other.op)) {
            return 0;
        }
        return build.references().equals(other.build.references())
                        || probe.references().equals(other.probe.references())
                ? 2
                : 1;
    }
}
