package dev.ingot.codegen.pipeline;

import dev.ingot.runtime.exec.Task;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// Keeps a class that has just been compiled on one thread for a moment. Until the JIT has optimized it, its code
/// counts every branch and call, and threads that share those counters are slower together than one is alone.
final class SoloStart {
    /// About how long the JIT takes to optimize a pipeline's loops.
    private static final long NANOS = 40_000_000;

    private final AtomicReference<@Nullable Task> soloist = new AtomicReference<>();
    private final long started = System.nanoTime();
    private volatile boolean over;

    SoloStart(boolean needed) {
        over = !needed;
    }

    boolean isOver() {
        return over;
    }

    /// Whether a task must wait. The first to ask need not.
    boolean holdsBack(Task task) {
        return !over && !soloist.compareAndSet(null, task) && !task.equals(soloist.get());
    }

    /// Takes the soloist's time in generated code so far. Precompiled code has no such counters.
    void afterMorsel(long generatedNanos) {
        long elapsed = System.nanoTime() - started;
        if (elapsed > NANOS || generatedNanos < elapsed / 2) {
            end();
        }
    }

    void end() {
        over = true;
    }
}
