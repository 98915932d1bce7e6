package dev.ingot.engine;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.QueryExecution;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parser.SparkSqlLexer;
import dev.ingot.planner.parser.SparkSqlParser;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/// Loads on another thread what a JVM's first query will need, whose time is nearly all class loading: the grammar's
/// tables, and then, while the caller is still planning, all that runs a plan.
public final class HeadStart {

    private static boolean begun;

    private HeadStart() {}

    /// Must come before the engine first uses Arrow.
    public static synchronized void begin() {
        if (begun) {
            return;
        }
        begun = true;
        excuseMissingLogger();
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread.ofPlatform().daemon().name("ingot-head-start").start(HeadStart::load);
        }
    }

    private static void load() {
        var _ = List.of(SparkSqlLexer.VOCABULARY, SparkSqlParser.VOCABULARY);
        rehearse();
    }

    /// Takes one row from a physical plan to Arrow's vectors.
    private static void rehearse() {
        Attribute column = new Attribute(0, "one", Primitive.INT);
        PhysicalPlan plan = new PhysicalProject(
                new PhysicalValues(List.of(), List.of(List.of()), 1),
                List.of(new Assignment(column, new Literal(1, column.type()))),
                1);
        LimitedBudget budget = LimitedBudget.unlimited();
        try (Allocator memory = new Allocator(budget);
                Scheduler scheduler = new Scheduler();
                ResultStream stream = new ResultStream(Long.MAX_VALUE, budget);
                QueryExecution execution = new QueryExecution(
                        plan,
                        new QueryResources(memory, scheduler, 1, QueryResources.DEFAULT_BATCH_ROWS, new Cancellation()),
                        new ClassCache(1),
                        Replanner.NONE)) {
            BufferAllocator allocator = ArrowBatches.allocator(budget);
            ResultVectors vectors = new ResultVectors(List.of(new Column(column.name(), column.type())), allocator);
            ArrowBatches arrow = new ArrowBatches(List.of(column.type()), allocator);
            Job job = execution.start(_ -> stream.sink(arrow::copy));
            try (ArrowRecordBatch batch = Objects.requireNonNull(stream.next(job))) {
                vectors.load(batch);
            }
            job.stop();
            vectors.close();
        }
    }

    /// Arrow logs through SLF4J, which would scold a host that has never heard of it for having no provider.
    private static void excuseMissingLogger() {
        if (HeadStart.class.getResource("/META-INF/services/org.slf4j.spi.SLF4JServiceProvider") == null) {
            System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        }
    }
}
