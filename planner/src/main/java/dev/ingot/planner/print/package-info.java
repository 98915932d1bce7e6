/// Logical plans and expressions as text, for EXPLAIN, traces and plan tests. Start at [PlanPrinter].
@NullMarked
package dev.ingot.planner.print;

import org.jspecify.annotations.NullMarked;
