package dev.ingot.engine;

import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.function.Function;

/// The stages that are not connected yet. Each refuses to work.
final class Pending {
    private Pending() {}

    static QueryException refusal() {
        return QueryException.unsupported("running a query");
    }
}

record ClassCache(int capacity) {
    void clear() {}

    int largestMethod() {
        return 0;
    }
}

record PipelineProfile(int number, String description, double estimatedRows, long rows, long nanos, long peakBytes) {}

record QueryExecution(PhysicalPlan finalPlan, QueryResources resources, ClassCache cache, Replanner replanner) {
    Job start(Function<List<ColumnFormat>, BatchSink> sink) {
        throw Pending.refusal();
    }

    List<PipelineProfile> profile() {
        throw Pending.refusal();
    }

    List<String> decisions() {
        throw Pending.refusal();
    }

    static String explainCodegen(PhysicalPlan plan, QueryResources resources) {
        throw Pending.refusal();
    }

    void close() {}
}
