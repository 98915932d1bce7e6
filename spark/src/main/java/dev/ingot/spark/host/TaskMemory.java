package dev.ingot.spark.host;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.MemoryBudget;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.memory.MemoryMode;

/// A task's share of Spark's execution memory: of the pool off the heap if that is enabled, else of the one on it.
final class TaskMemory extends MemoryConsumer implements MemoryBudget {
    /// Spark's manager takes an executor-wide lock, so memory changes hands in pieces of this size.
    private static final long GRANULE = 4 << 20;

    /// Ingot cannot give memory back on request, so it leaves some to the task's other operators, and to its shuffle.
    private static final double OWN_PART = 0.75;

    private final long limit;
    private long reserved;

    TaskMemory(TaskContext task) {
        super(task.taskMemoryManager(), task.taskMemoryManager().getTungstenMemoryMode());
        MemoryManager manager = SparkEnv.get().memoryManager();
        long pool = getMode() == MemoryMode.OFF_HEAP
                ? manager.maxOffHeapMemory()
                : manager.maxOnHeapStorageMemory() + manager.onHeapExecutionMemoryUsed();
        limit = (long) (pool * OWN_PART * Math.min(1, task.cpuAmount().toDouble() / executorCores()));
    }

    private static int executorCores() {
        SparkConf settings = SparkEnv.get().conf();
        String master = settings.get("spark.master", "");
        int localCores = SparkContext$.MODULE$.numDriverCores(master);
        return localCores > 0
                ? localCores
                : settings.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    }

    @Override
    public synchronized boolean tryReserve(long bytes, double share) {
        if (!hasRoomFor(bytes, share)) {
            return false;
        }
        long lacking = reserved + bytes - getUsed();
        if (lacking > 0 && acquireMemory(Math.max(lacking, GRANULE)) < lacking) {
            returnSurplus(0);
            return false;
        }
        reserved += bytes;
        return true;
    }

    @Override
    public synchronized void release(long bytes) {
        reserved -= bytes;
        if (getUsed() - reserved > 2 * GRANULE) {
            returnSurplus(GRANULE);
        }
    }

    /// Gives back all that Spark granted and is not reserved, bar `kept` bytes.
    synchronized void returnSurplus(long kept) {
        long surplus = getUsed() - reserved - kept;
        if (surplus > 0) {
            freeMemory(surplus);
        }
    }

    @Override
    public synchronized long reserved() {
        return reserved;
    }

    @Override
    public long limit() {
        return limit;
    }

    @Override
    public QueryException refusal(long bytes) {
        return MemoryBudget.super.refusal(bytes).withHint("give the executors more memory, or use more partitions");
    }

    @Override
    public long spill(long bytes, MemoryConsumer trigger) {
        return 0;
    }
}
