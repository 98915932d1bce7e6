package dev.ingot.spark.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.spark.TestSpark;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;

class TaskHostTest {
    private static final long BYTES = 20 << 20;

    /// Tasks run in this JVM, but capture copies of what is not static.
    private static final CompletableFuture<Allocator> STARTED = new CompletableFuture<>();

    private static final CompletableFuture<Long> HELD_AT_END = new CompletableFuture<>();

    private static JavaRDD<Integer> oneTask() {
        return new JavaSparkContext(TestSpark.session().sparkContext()).parallelize(List.of(0), 1);
    }

    private static long charged() {
        return TaskContext.get().taskMemoryManager().getMemoryConsumptionForThisTask();
    }

    @Test
    void memoryIsChargedToTheTask() {
        List<Long> charges = oneTask()
                .map(_ -> {
                    Allocator allocator = TaskHost.current().resources().allocator();
                    long block = allocator.allocate(BYTES);
                    long during = charged();
                    allocator.free(block);
                    return List.of(during, charged());
                })
                .first();

        assertThat(charges.getFirst()).isGreaterThanOrEqualTo(BYTES);
        assertThat(charges.getLast()).isLessThan(BYTES / 2);
    }

    @Test
    void noMoreThanTheTasksShareIsGranted() {
        List<Boolean> granted = oneTask()
                .map(_ -> {
                    TaskMemory memory = new TaskMemory(TaskContext.get());
                    List<Boolean> answers = List.of(memory.tryReserve(memory.limit(), 1), memory.tryReserve(1, 1));
                    memory.release(memory.reserved());
                    memory.returnSurplus(0);
                    return answers;
                })
                .first();

        assertThat(granted).containsExactly(true, false);
    }

    @Test
    void whatDoesNotFitComesFromDisk() {
        List<Long> bytes = oneTask()
                .map(_ -> {
                    Allocator allocator = TaskHost.current().resources().allocator();
                    // Another of the task's operators takes all that Spark will give.
                    TaskMemory rival = new TaskMemory(TaskContext.get());
                    long taken = rival.acquireMemory(Long.MAX_VALUE / 2);
                    long block = allocator.allocate(BYTES);
                    Memory.putLong(block + BYTES - Long.BYTES, 7);
                    List<Long> seen = List.of(
                            Memory.getLong(block + BYTES - Long.BYTES), charged() - taken, allocator.spilledBytes());
                    rival.freeMemory(taken);
                    return seen;
                })
                .first();

        assertThat(bytes).startsWith(7L, 0L);
        assertThat(bytes.getLast()).isGreaterThanOrEqualTo(BYTES);
    }

    @Test
    void aKilledTaskStopsAndFreesItsMemory() throws Exception {
        JavaFutureAction<Void> job = oneTask().foreachAsync(_ -> {
            // Listeners run in reverse, so this one comes after the host's.
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> HELD_AT_END.complete(charged()));
            QueryResources resources = TaskHost.current().resources();
            var _ = resources.allocator().allocate(BYTES);
            STARTED.complete(resources.allocator());
            while (true) {
                resources.cancellation().check();
                LockSupport.parkNanos(1_000_000);
            }
        });
        Allocator allocator = STARTED.get(1, TimeUnit.MINUTES);
        job.cancel(true);

        assertThat(HELD_AT_END.get(1, TimeUnit.MINUTES)).isZero();
        assertThat(allocator.heldBytes()).isZero();
    }
}
