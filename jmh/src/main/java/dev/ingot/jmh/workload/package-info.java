/// Workloads that are written in SQL alone: a resource makes the tables and lists the queries.
///
/// Start at [Script]. A new workload is such a resource and a subclass of [WorkloadComparison].
@NullMarked
package dev.ingot.jmh.workload;

import org.jspecify.annotations.NullMarked;
