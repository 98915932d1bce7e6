package dev.ingot.spark.host;

import dev.ingot.codegen.ClassCache;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.SpillSpace;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskInterruptListener;

/// What one of Spark's tasks lends to all the pipelines that it runs. It is made on first use, and ends with the task.
public final class TaskHost {
    static {
        JvmAccess.ensure();
    }

    private static final int CACHED_CLASSES = 2048;
    private static final ClassCache CLASSES = new ClassCache(CACHED_CLASSES);
    private static final Map<TaskContext, TaskHost> RUNNING = new ConcurrentHashMap<>();

    /// It never starts a thread, since no task asks for a second one.
    private static final Scheduler SCHEDULER = new Scheduler();

    private final TaskContext task;
    private final TaskMemory memory;
    private final QueryResources resources;
    private final List<Runnable> closeActions = new ArrayList<>();

    private TaskHost(TaskContext task) {
        this.task = task;
        memory = new TaskMemory(task);
        resources = new QueryResources(
                newAllocator(task, memory), SCHEDULER, 1, QueryResources.DEFAULT_BATCH_ROWS, new Cancellation());
    }

    /// Spill files are not encrypted, so there are none where Spark promises that its own are.
    private static Allocator newAllocator(TaskContext task, TaskMemory memory) {
        if (SparkEnv.get().serializerManager().encryptionEnabled()) {
            return new Allocator(memory);
        }
        File[] folders = SparkEnv.get().blockManager().diskBlockManager().localDirs();
        File folder = folders[Math.floorMod(task.taskAttemptId(), folders.length)];
        return new Allocator(memory, new SpillSpace(folder.toPath()));
    }

    public static TaskHost current() {
        TaskContext task = Objects.requireNonNull(TaskContext.get(), "this thread is not running a task");
        TaskHost host = RUNNING.get(task);
        return host == null ? start(task) : host;
    }

    private static TaskHost start(TaskContext task) {
        TaskHost host = new TaskHost(task);
        RUNNING.put(task, host);
        task.addTaskCompletionListener((TaskCompletionListener) _ -> host.close());
        task.addTaskInterruptListener(
                (TaskInterruptListener) (_, _) -> host.resources.cancellation().request());
        return host;
    }

    /// The generated classes of all the executor's tasks.
    public static ClassCache classes() {
        return CLASSES;
    }

    public QueryResources resources() {
        return resources;
    }

    /// Runs `action` when the task ends, before those that were given earlier and before its memory is freed.
    public void onClose(Runnable action) {
        closeActions.add(action);
    }

    private void close() {
        RUNNING.remove(task);
        try (Allocator allocator = resources.allocator()) {
            task.taskMetrics().incPeakExecutionMemory(allocator.peakBytes());
            task.taskMetrics().incDiskBytesSpilled(allocator.spilledBytes());
            closeActions.reversed().forEach(Runnable::run);
        } finally {
            memory.returnSurplus(0);
        }
    }
}
