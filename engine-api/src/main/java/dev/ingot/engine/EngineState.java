package dev.ingot.engine;

import dev.ingot.codegen.ClassCache;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.MemoryLimit;
import org.apache.arrow.memory.BufferAllocator;

/// What the sessions of one engine share.
public final class EngineState implements AutoCloseable {
    private static final int CACHED_CLASSES = 1024;

    private final Settings initialSettings;
    private final LimitedBudget budget;
    private final Scheduler scheduler = new Scheduler();
    private final ClassCache classCache = new ClassCache(CACHED_CLASSES);
    private final Namespace relations = new Namespace();
    private final FileStatistics fileStatistics = new FileStatistics();
    private final Children<SessionState> sessions = new Children<>("the engine");

    /// The settings in which the memory limit was last written.
    private volatile Settings limits;

    /// Never closed: it holds nothing of its own, and a result's last batch may outlive the engine.
    private final BufferAllocator arrowAllocator;

    public EngineState(Settings settings) {
        JvmFlags.reportMissing();

        initialSettings = settings;
        limits = settings;
        budget = new LimitedBudget(settings.get(Setting.MEMORY_LIMIT));
        arrowAllocator = ArrowBatches.allocator(budget);
    }

    public SessionState openSession() {
        return sessions.add(new SessionState(this, initialSettings));
    }

    public long memoryInUse() {
        return budget.reserved();
    }

    public long compiledClasses() {
        return classCache.compilations();
    }

    public void clearCodeCache() {
        classCache.clear();
    }

    public int largestGeneratedMethod() {
        return classCache.largestMethod();
    }

    ClassCache classCache() {
        return classCache;
    }

    public BufferAllocator arrowAllocator() {
        return arrowAllocator;
    }

    Settings initialSettings() {
        return initialSettings;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    Namespace relations() {
        return relations;
    }

    FileStatistics fileStatistics() {
        return fileStatistics;
    }

    Allocator newAllocator() {
        return new Allocator(budget);
    }

    /// The one setting that belongs to the engine rather than to a session, as it was last written.
    String memoryLimit() {
        return limits.text(Setting.MEMORY_LIMIT);
    }

    MemoryLimit memoryLimitValue() {
        return limits.get(Setting.MEMORY_LIMIT);
    }

    synchronized void takeMemoryLimit(Settings settings) {
        limits = settings;
        budget.setLimit(settings.get(Setting.MEMORY_LIMIT));
    }

    void forget(SessionState session) {
        sessions.remove(session);
    }

    @Override
    public void close() {
        sessions.closeToNewOnes().forEach(SessionState::close);
        relations.close();
        scheduler.close();
        classCache.clear();
    }
}
