package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.type.Column;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;

/// Starts a query, whose rows its reader then pulls.
public final class Queries {
    /// How far each thread may run ahead of a result's reader.
    private static final long BUFFERED_BYTES_PER_THREAD = 8 << 20;

    private Queries() {}

    static Outcome start(Run run, QueryPlans plans, BufferAllocator allocator) {
        Optional<StreamPlan> unbounded = StreamPlan.of(plans.analyzed());
        if (unbounded.isEmpty()) {
            return startBounded(run, plans, allocator);
        }
        StreamingQuery query = new StreamingQuery(run, plans, unbounded.get(), allocator);
        run.onClose(query::close);
        return new Outcome(columnsOf(plans), Outcome.ONLY_READS, query::next);
    }

    /// The columns that a statement's query would give; none for a command.
    public static List<Column> describe(Run run, Statement statement) {
        return statement instanceof Statement.Query(Plan query)
                ? columnsOf(run.plan(query, run.openCatalog()))
                : List.of();
    }

    private static List<Column> columnsOf(QueryPlans plans) {
        return Lists.map(plans.analyzed().output(), column -> new Column(column.name(), column.type()));
    }

    static Outcome startBounded(Run run, QueryPlans plans, BufferAllocator allocator) {
        List<Column> columns = columnsOf(plans);
        ArrowBatches arrow = new ArrowBatches(Lists.map(columns, Column::type), allocator);
        ResultStream stream = new ResultStream(
                BUFFERED_BYTES_PER_THREAD * run.resources().threads(),
                run.session().engine().budget());
        run.onClose(stream::close);
        Job job = run.start(plans, _ -> stream.sink(arrow::copy)).job();
        return new Outcome(columns, Outcome.ONLY_READS, () -> stream.next(job));
    }
}
