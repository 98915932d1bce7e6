package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;

/// A plan with its build sides and runtime filters decided, and what it is expected to give and to cost.
public abstract sealed class Outline permits ScanOutline, JoinOutline, StepOutline {
    private final Estimate estimate;
    private final double rows;
    private final double cost;

    Outline(Estimate estimate, double rows, double cost) {
        this.estimate = estimate;
        this.rows = rows;
        this.cost = cost;
    }

    /// Its rows once the runtime filters of the joins above it have dropped theirs.
    public final double rows() {
        return rows;
    }

    /// In the units of [Costs], with its inputs.
    final double cost() {
        return cost;
    }

    final Estimate estimate() {
        return estimate;
    }

    /// About how many columns it gives.
    abstract int width();

    /// Whether its rows come in the order of this column.
    abstract boolean ascendsBy(Attribute column);

    /// With the filter applied in every scan where that is sound; this very outline if there is none.
    abstract Outline filtered(KeyFilter filter);
}
