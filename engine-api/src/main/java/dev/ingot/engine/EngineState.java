package dev.ingot.engine;

import dev.ingot.codegen.ClassCache;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.BlockPool;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.memory.SpillSpace;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;

/// What the sessions of one engine share.
public final class EngineState implements AutoCloseable {
    private static final int CACHED_CLASSES = 1024;

    private final Settings initialSettings;
    private final LimitedBudget limited;
    private final MemoryBudget budget;
    private final SpillSpace spillSpace;
    private final Scheduler scheduler = new Scheduler();
    private final ClassCache classCache = new ClassCache(CACHED_CLASSES);
    private final Namespace relations = new Namespace();
    private final FileStatistics fileStatistics = new FileStatistics();
    private final Children<SessionState> sessions = new Children<>("the engine");

    /// The settings in which those of the whole engine were last written.
    private volatile Settings current;

    /// Never closed: it holds nothing of its own, and a result's last batch may outlive the engine.
    private final BufferAllocator arrowAllocator;

    /// @param rationing gives the budget that is drawn on, which in tests may refuse more
    public EngineState(Settings settings, UnaryOperator<MemoryBudget> rationing) {
        JvmFlags.reportMissing();

        initialSettings = settings;
        current = settings;
        limited = new LimitedBudget(settings.get(Setting.MEMORY_LIMIT));
        budget = rationing.apply(limited);
        spillSpace = new SpillSpace(settings.get(Setting.TEMP_DIRECTORY));
        configureSpilling();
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

    public SpillSpace spillSpace() {
        return spillSpace;
    }

    /// An allocator for a table, which never spills.
    Allocator newAllocator() {
        return new Allocator(budget);
    }

    Allocator newQueryAllocator() {
        return new Allocator(budget, spillSpace);
    }

    /// Gives the values of the settings that belong to the engine rather than to a session.
    Settings settings() {
        return current;
    }

    MemoryBudget budget() {
        return budget;
    }

    synchronized void set(String key, String text) {
        current = current.with(key, text);
        limited.setLimit(current.get(Setting.MEMORY_LIMIT));
        configureSpilling();
    }

    private void configureSpilling() {
        spillSpace.configure(current.get(Setting.TEMP_DIRECTORY), current.get(Setting.MAX_TEMP_DIRECTORY_SIZE));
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
        BlockPool.drain();
    }
}
