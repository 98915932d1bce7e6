package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;

/// A join with its build side chosen, and its runtime filters applied to the other side.
public final class JoinOutline extends Outline {
    private final JoinMethod method;
    private final Outline left;
    private final Outline right;

    private JoinOutline(JoinMethod method, Outline left, Outline right, Estimate estimate, double rows) {
        super(estimate, rows, left.cost() + right.cost() + method.cost(left, right, rows));
        this.method = method;
        this.left = left;
        this.right = right;
    }

    static JoinOutline of(JoinMethod method, Outline left, Outline right, Estimate estimate) {
        Outline probe = method.buildsLeft() ? right : left;
        for (KeyFilter filter : method.keyFilters()) {
            probe = probe.filtered(filter);
        }
        return method.buildsLeft()
                ? new JoinOutline(method, left, probe, estimate, estimate.rows())
                : new JoinOutline(method, probe, right, estimate, estimate.rows());
    }

    public JoinShape shape() {
        return method.shape();
    }

    public boolean buildsLeft() {
        return method.buildsLeft();
    }

    public Outline probe() {
        return buildsLeft() ? right : left;
    }

    public Outline build() {
        return buildsLeft() ? left : right;
    }

    /// The memory that threads would probe at random if they shared one table.
    public double tableBytes() {
        return method.tableBytes(build());
    }

    /// Whether both sides already come in the order of the join's one key.
    public boolean inputsAreOrdered() {
        return shape().keys().size() == 1
                && shape().keys().getFirst() instanceof JoinShape.Key(Attribute leftKey, Attribute rightKey, var _)
                && left.ascendsBy(leftKey)
                && right.ascendsBy(rightKey);
    }

    /// Whether the order that a sort gave the left input has to outlast the join.
    public boolean keepsOrder() {
        return keepsOrder(shape(), left);
    }

    static boolean keepsOrder(JoinShape shape, Outline left) {
        return SortedRows.outlast(shape)
                && ((left instanceof StepOutline step && SortedRows.comeFrom(step.operator()))
                        || (left instanceof JoinOutline join && join.keepsOrder()));
    }

    @Override
    int width() {
        return shape().type().outputsRight()
                ? Math.max(1, left.width() + right.width() - 2 * shape().keys().size())
                : left.width();
    }

    @Override
    boolean ascendsBy(Attribute column) {
        return probe().ascendsBy(column);
    }

    /// A filter enters the side that has its column, and the other side by a key that equals that column. Dropping
    /// rows from one side of an outer or anti join makes new unmatched rows of the other. The filter's own join
    /// drops those, so they are harmless unless something in between can fail on them.
    @Override
    @SuppressWarnings("ReferenceEquality") // an outline that no filter reached is the very same object
    Outline filtered(KeyFilter incoming) {
        JoinShape shape = shape();
        KeyFilter filter = incoming.past(method.canFail());
        Outline newLeft = filter.pastFailure() && shape.keepsUnmatchedRight() ? left : enter(true, filter);
        Outline newRight = shape.nullAware() || (filter.pastFailure() && shape.keepsUnmatchedLeft())
                ? right
                : enter(false, filter);
        if (newLeft == left && newRight == right) {
            return this;
        }
        if (buildsLeft()) {
            newRight = method.filterAgain(newRight, left, newLeft, filter.column());
        } else {
            newLeft = method.filterAgain(newLeft, right, newRight, filter.column());
        }
        return new JoinOutline(method, newLeft, newRight, estimate(), rows() * filter.kept());
    }

    private Outline enter(boolean isLeft, KeyFilter filter) {
        Outline side = isLeft ? left : right;
        for (JoinShape.Key key : shape().keys()) {
            if (filter.column().equals(Widening.column(key.side(!isLeft)))) {
                Attribute equal = Widening.column(key.side(isLeft));
                return equal == null ? side : side.filtered(filter.on(equal));
            }
        }
        return side.filtered(filter);
    }
}
