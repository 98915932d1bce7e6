package dev.ingot.codegen;

import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;

/// How large a part of the plan is expected to be, before it runs.
final class ExpectedSizes {
    /// What a kept row is taken to need for each of its values, and for itself.
    private static final int BYTES_PER_VALUE = 16;

    private ExpectedSizes() {}

    /// A guess at the memory that the plan's rows would take.
    static double bytes(PhysicalPlan plan) {
        return plan.estimatedRows() * (plan.output().size() + 1) * BYTES_PER_VALUE;
    }

    /// The most rows that any one operator under `plan` is expected to handle.
    static long rowsRead(PhysicalPlan plan) {
        long rows =
                plan instanceof PhysicalScan scan ? scan.source().statistics().rows() : (long) plan.estimatedRows();
        for (PhysicalPlan child : plan.children()) {
            rows = Math.max(rows, rowsRead(child));
        }
        return rows;
    }
}
