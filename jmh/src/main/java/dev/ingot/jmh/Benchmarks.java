package dev.ingot.jmh;

import dev.ingot.jmh.api.ApiComparison;
import dev.ingot.jmh.files.FileComparison;
import dev.ingot.jmh.hash.HashTableSuite;
import dev.ingot.jmh.kernel.KernelSuite;
import dev.ingot.jmh.keys.KeyComparison;
import dev.ingot.jmh.nested.NestedComparison;
import dev.ingot.jmh.optimizer.OptimizerSuite;
import dev.ingot.jmh.soak.Soak;
import dev.ingot.jmh.spark.SparkComparison;
import dev.ingot.jmh.startup.StartupComparison;
import dev.ingot.jmh.sweep.Sweep;
import dev.ingot.jmh.tpcds.TpcdsComparison;
import dev.ingot.jmh.tpch.Ablation;
import dev.ingot.jmh.tpch.FromOrder;
import dev.ingot.jmh.tpch.PlanningTime;
import dev.ingot.jmh.tpch.ThreadScaling;
import dev.ingot.jmh.tpch.TpchComparison;
import dev.ingot.jmh.tpch.WindowComparison;
import dev.ingot.jmh.workload.WorkloadComparison;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/// What `./benchmark` runs. A suite exits with 1 if a query fails or answers differ.
@Command(
        name = "benchmark",
        footer = "`benchmark jmh` takes JMH's own options: -l lists its suites.",
        subcommands = {
            TpchComparison.class,
            TpcdsComparison.class,
            SparkComparison.class,
            ThreadScaling.class,
            Ablation.class,
            FromOrder.class,
            PlanningTime.class,
            OptimizerSuite.class,
            KeyComparison.class,
            FileComparison.class,
            ApiComparison.class,
            StartupComparison.class,
            NestedComparison.class,
            WindowComparison.class,
            KernelSuite.class,
            WorkloadComparison.StarSchema.class,
            WorkloadComparison.GroupsAndJoins.class,
            WorkloadComparison.WebLog.class,
            WorkloadComparison.Sorts.class,
            Sweep.class,
            HashTableSuite.class,
            Soak.class
        })
public final class Benchmarks {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true);
    }
}
