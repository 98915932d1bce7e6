/// Physical plans: how a query runs. Start at [PhysicalPlan].
///
/// A query runs stage by stage. A stage is a subtree whose rows are kept: a join's build side, an aggregate, a window,
/// a sort, a limit, a recursion or a shared subplan. Inputs run before what reads them, and a join's build side before
/// all of its probe side. Each finished stage is replaced by a [StageScan], and a [Replanner] may then change what is
/// left.
@NullMarked
package dev.ingot.planner.physical;

import org.jspecify.annotations.NullMarked;
