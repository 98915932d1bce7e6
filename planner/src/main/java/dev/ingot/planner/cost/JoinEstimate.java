package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import org.jspecify.annotations.Nullable;

/// How the rows of two inputs are expected to match.
///
/// Each side's keys are taken to be a random part of their domain, and the smaller domain a part of the larger. That
/// makes the size of a set of inner joins the same in whatever order they are done.
final class JoinEstimate {
    /// Statistics cannot show that every row has a match, so some are always supposed to lack one.
    private static final double LEAST_UNMATCHED = 0.05;

    private final JoinShape shape;
    private final Estimate left;
    private final Estimate right;
    private final ColumnEstimate[] leftKeys;
    private final ColumnEstimate[] rightKeys;
    /// For each key, the number of values over which the two sides meet.
    private final double[] domains;
    /// The share of all pairs of rows whose keys are equal.
    private final double keySelectivity;

    JoinEstimate(JoinShape shape, Estimate left, Estimate right) {
        this.shape = shape;
        this.left = left;
        this.right = right;
        int count = shape.keys().size();
        leftKeys = new ColumnEstimate[count];
        rightKeys = new ColumnEstimate[count];
        domains = new double[count];
        double notNull = 1;
        for (int i = 0; i < count; i++) {
            JoinShape.Key key = shape.keys().get(i);
            leftKeys[i] = left.of(key.left());
            rightKeys[i] = right.of(key.right());
            domains[i] = commonDomain(leftKeys[i], rightKeys[i]);
            notNull *= key.nullSafe() ? 1 : (1 - leftKeys[i].nullFraction()) * (1 - rightKeys[i].nullFraction());
        }
        keySelectivity = notNull / (count == 1 ? domains[0] : combinedDomain());
    }

    ColumnEstimate key(int index, boolean isLeft) {
        return isLeft ? leftKeys[index] : rightKeys[index];
    }

    /// The share of the other side's rows whose value of one key occurs on this side.
    double coverage(int index, boolean isLeft) {
        return Math.min(1, key(index, isLeft).distinct() / domains[index]);
    }

    /// The share of the other side's rows whose whole key occurs on this side.
    double coverage(boolean isLeft) {
        return Math.min(1, distinctKeys(isLeft) * keySelectivity);
    }

    /// How many rows of one side have each of its keys.
    double rowsPerKey(boolean isLeft) {
        return (isLeft ? left : right).rows() / distinctKeys(isLeft);
    }

    /// How many pairs of rows have equal keys.
    double pairs() {
        return left.rows() * right.rows() * keySelectivity;
    }

    Estimate output() {
        double residual = Selectivity.of(shape.residual(), new Estimate(pairs(), this::eitherSide));
        double matches = pairs() * residual;
        double leftMatched = matchedShare(true, residual);
        double rightMatched = matchedShare(false, residual);
        double leftAlone = left.rows() * (1 - leftMatched);
        double rightAlone = right.rows() * (1 - rightMatched);
        double rows = switch (shape.type()) {
            case INNER -> matches;
            case LEFT_OUTER -> matches + leftAlone;
            case RIGHT_OUTER -> matches + rightAlone;
            case FULL_OUTER -> matches + leftAlone + rightAlone;
            case LEFT_SEMI -> left.rows() * leftMatched;
            case LEFT_ANTI -> Math.max(leftAlone, left.rows() * LEAST_UNMATCHED);
            case MARK, SINGLE -> left.rows();
        };
        double leftKept = shape.keepsUnmatchedLeft() ? Math.min(1, rows / left.rows()) : leftMatched;
        double rightKept = shape.keepsUnmatchedRight() ? 1 : rightMatched;
        return new Estimate(rows, column -> {
            ColumnEstimate found = mergedKey(column);
            if (found == null) {
                found = kept(left, column, leftKept, shape.keepsUnmatchedRight() ? rightAlone / rows : 0);
            }
            if (found == null) {
                found = kept(right, column, rightKept, shape.keepsUnmatchedLeft() ? leftAlone / rows : 0);
            }
            return found == null ? null : found.atMost(rows);
        });
    }

    private static @Nullable ColumnEstimate kept(Estimate side, Attribute column, double share, double padded) {
        ColumnEstimate found = side.columns().find(column);
        if (found == null) {
            return null;
        }
        ColumnEstimate thinned = found.thinned(side.rows(), share);
        return padded > found.nullFraction() ? thinned.withNulls(Math.min(1, padded)) : thinned;
    }

    /// A key of a join that keeps only matches has the values that are on both sides.
    private @Nullable ColumnEstimate mergedKey(Attribute column) {
        if (shape.keepsUnmatchedLeft() || shape.keepsUnmatchedRight()) {
            return null;
        }
        for (int i = 0; i < domains.length; i++) {
            JoinShape.Key key = shape.keys().get(i);
            if (column.equals(key.left()) || column.equals(key.right())) {
                ColumnEstimate smaller = leftKeys[i].domain() <= rightKeys[i].domain() ? leftKeys[i] : rightKeys[i];
                return new ColumnEstimate(
                        Math.max(1, domains[i] * coverage(i, true) * coverage(i, false)),
                        smaller.domain(),
                        smaller.counted(),
                        0,
                        smaller.range(),
                        Lists.concat(leftKeys[i].tables(), rightKeys[i].tables()));
            }
        }
        return null;
    }

    private @Nullable ColumnEstimate eitherSide(Attribute column) {
        ColumnEstimate found = left.columns().find(column);
        return found != null ? found : right.columns().find(column);
    }

    private double matchedShare(boolean isLeft, double residual) {
        double anyPasses = residual >= 1 ? 1 : 1 - Math.pow(1 - residual, rowsPerKey(!isLeft));
        return coverage(!isLeft) * anyPasses;
    }

    private double distinctKeys(boolean isLeft) {
        double combinations = 1;
        for (int i = 0; i < domains.length; i++) {
            combinations *= Math.min(key(i, isLeft).distinct(), domains[i]);
        }
        return Math.min(combinations, (isLeft ? left : right).rows());
    }

    /// A domain that was not counted is only an upper bound. The column is then taken to refer to the other one, and
    /// to fill its range as densely.
    private static double commonDomain(ColumnEstimate first, ColumnEstimate second) {
        ColumnEstimate larger = first.domain() >= second.domain() ? first : second;
        ColumnEstimate smaller = first.domain() >= second.domain() ? second : first;
        if (larger.counted()) {
            return larger.domain();
        }
        double wider = larger.range() == null || smaller.range() == null
                ? 1
                : Selectivity.span(larger.range()) / Selectivity.span(smaller.range());
        return Math.clamp(smaller.domain() * wider, smaller.domain(), larger.domain());
    }

    /// Keys are independent, except that those which join the same two tables are a composite foreign key, with no
    /// more combinations than the smaller table has rows.
    private double combinedDomain() {
        double combined = 1;
        boolean[] taken = new boolean[domains.length];
        for (int first = 0; first < domains.length; first++) {
            if (taken[first]) {
                continue;
            }
            double domain = domains[first];
            for (int other = first + 1; other < domains.length; other++) {
                double leftRows = commonTableRows(leftKeys[first], leftKeys[other]);
                double rightRows = commonTableRows(rightKeys[first], rightKeys[other]);
                if (!taken[other] && leftRows > 0 && rightRows > 0) {
                    taken[other] = true;
                    double bounded = Math.min(domain * domains[other], Math.min(leftRows, rightRows));
                    domain = Math.max(bounded, Math.max(domain, domains[other]));
                }
            }
            combined *= domain;
        }
        return combined;
    }

    /// The rows of the smallest table that both columns come from, or 0.
    private static double commonTableRows(ColumnEstimate first, ColumnEstimate second) {
        double rows = 0;
        for (ColumnEstimate.Table table : first.tables()) {
            if (second.tables().contains(table) && (rows == 0 || table.rows() < rows)) {
                rows = table.rows();
            }
        }
        return rows;
    }
}
