package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.Inequality;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One way round to run a join: what it costs for each row, and the runtime filters that its build side can give.
final class JoinMethod {
    /// Filters that keep more than these shares of the rows cost about as much as they save.
    private static final double USEFUL_BITMAP = 0.8;

    private static final double USEFUL_BLOOM = 0.5;

    private final JoinShape shape;
    private final JoinEstimate matches;
    private final boolean buildsLeft;
    private final boolean dense;
    private final boolean probesInOrder;
    private final boolean filters;
    private final boolean canFail;
    private final boolean searchesRanges;
    private final List<KeyFilter> keyFilters;

    JoinMethod(JoinShape shape, JoinEstimate matches, boolean buildsLeft, Outline probe, boolean runtimeFilters) {
        this.shape = shape;
        this.matches = matches;
        this.buildsLeft = buildsLeft;
        dense = shape.keys().size() == 1 && Costs.isDense(matches.key(0, buildsLeft));
        probesInOrder = dense && probeKey(0) instanceof Attribute column && probe.ascendsBy(column);
        filters = runtimeFilters && !(buildsLeft ? shape.keepsUnmatchedRight() : shape.keepsUnmatchedLeft());
        canFail = shape.canFail();
        searchesRanges = (shape.type().outputsRight() || !buildsLeft) && hasInequalities(shape, probe);
        keyFilters = filters ? chooseFilters() : List.of();
    }

    /// Whether it is a semi or anti join on ranges. Building its left side, it would have to find every pair.
    static boolean searchesOnlyRight(JoinShape shape, Outline left) {
        return !shape.type().outputsRight() && hasInequalities(shape, left);
    }

    private static boolean hasInequalities(JoinShape shape, Outline probe) {
        return !Inequality.among(
                        shape.residual(), column -> probe.estimate().columns().find(column) == null)
                .isEmpty();
    }

    JoinShape shape() {
        return shape;
    }

    boolean buildsLeft() {
        return buildsLeft;
    }

    boolean canFail() {
        return canFail;
    }

    List<KeyFilter> keyFilters() {
        return keyFilters;
    }

    /// Without the cost of its inputs.
    double cost(Outline left, Outline right, double outputRows) {
        Outline build = buildsLeft ? left : right;
        Outline probe = buildsLeft ? right : left;
        boolean keysOnly = !buildsLeft && !shape.type().outputsRight() && shape.residual() instanceof Literal;
        double payload = keysOnly ? 0 : Math.max(0, build.width() - shape.keys().size()) * Costs.KEEP_COLUMN;
        double output = outputRows * (Costs.EXPRESSION + payload / 2);
        double searching = searchesRanges
                ? build.rows() * Costs.RANGE_BUILD + probe.rows() * Costs.RANGE_PROBE + outputRows * Costs.DUPLICATE
                : Double.POSITIVE_INFINITY;
        if (shape.keys().isEmpty()) {
            double looping = build.rows() * probe.rows() * Costs.NESTED_LOOP_PAIR;
            return build.rows() * (Costs.KEEP_COLUMN + payload) + Math.min(looping, searching) + output;
        }
        double duplicate = !keysOnly && matches.rowsPerKey(buildsLeft) > 1.05 ? Costs.DUPLICATE : 0;
        double insert = (dense ? Costs.DENSE_BUILD : Costs.HASHED_BUILD) + payload + duplicate;
        for (KeyFilter filter : keyFilters) {
            insert += filter.costPerRow() == Costs.BLOOM_FILTER ? Costs.BLOOM_INSERT : 0;
        }
        double lookUp = probesInOrder ? Costs.NEAR_PROBE : Costs.randomProbe(build.rows(), dense);
        double pairs = Math.min(matches.pairs(), probe.rows() * matches.rowsPerKey(buildsLeft));
        return build.rows() * insert + probe.rows() * lookUp + Math.min(pairs * duplicate, searching) + output;
    }

    double tableBytes(Outline build) {
        Range range = dense ? matches.key(0, buildsLeft).range() : null;
        return range == null ? build.rows() * build.width() * Long.BYTES : Selectivity.span(range) / 4;
    }

    /// The probe side once the build side has shrunk, which may make a filter worth while or sharper.
    ///
    /// @param cause the column by which it shrank; if that is a key, the probe side has had the same filter
    Outline filterAgain(Outline probe, Outline build, Outline smallerBuild, Attribute cause) {
        double share = smallerBuild.rows() / Math.max(Double.MIN_NORMAL, build.rows());
        for (int key = 0; filters && share < 1 && key < shape.keys().size(); key++) {
            JoinShape.Key columns = shape.keys().get(key);
            if (cause.equals(Widening.column(columns.left())) || cause.equals(Widening.column(columns.right()))) {
                continue;
            }
            KeyFilter filter = filter(key, matches.key(key, buildsLeft).survivingShare(build.rows(), share));
            if (filter != null) {
                return probe.filtered(filter);
            }
        }
        return probe;
    }

    /// The sharpest filter comes first. All of them together cannot drop more than the join itself does.
    private List<KeyFilter> chooseFilters() {
        List<Integer> keys = new ArrayList<>(shape.keys().size());
        for (int key = 0; key < shape.keys().size(); key++) {
            keys.add(key);
        }
        if (keys.size() > 1) {
            keys.sort(Comparator.comparingDouble(key -> matches.coverage(key, buildsLeft)));
        }
        List<KeyFilter> chosen = new ArrayList<>(keys.size());
        double leastKept = matches.coverage(buildsLeft);
        for (int key : keys) {
            KeyFilter filter = filter(key, Math.max(matches.coverage(key, buildsLeft), leastKept));
            if (filter != null) {
                chosen.add(filter);
                leastKept /= filter.kept();
            }
        }
        return chosen;
    }

    private @Nullable KeyFilter filter(int key, double kept) {
        boolean bitmap = Costs.isDense(matches.key(key, buildsLeft));
        if (!(kept <= (bitmap ? USEFUL_BITMAP : USEFUL_BLOOM))
                || shape.keys().get(key).nullSafe()) {
            return null;
        }
        Attribute column = Widening.column(probeKey(key));
        return column == null || !column.type().carrier().isInteger()
                ? null
                : new KeyFilter(shape, key, column, kept, bitmap ? Costs.BITMAP_FILTER : Costs.BLOOM_FILTER, false);
    }

    private Expr probeKey(int key) {
        return shape.keys().get(key).side(!buildsLeft);
    }
}
