/// What `ingot tpch` and `ingot tpcds` share. Start at [WorkloadCommand].
@NullMarked
package dev.ingot.cli.workload;

import org.jspecify.annotations.NullMarked;
