/// Workloads that each need one part of the optimizer. Start at [Optimization].
@NullMarked
package dev.ingot.jmh.optimizer;

import org.jspecify.annotations.NullMarked;
