package dev.ingot.runtime.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Tasks that were started together. The first to fail stops the rest.
public final class Job {
    /// How long a task keeps its thread before the tasks of other queries get a turn.
    private static final long TURN_NANOS = 2_000_000;

    /// How often a parked waiter looks for a cancellation, which wakes nobody.
    private static final long POLL_NANOS = 5_000_000;

    private final Scheduler scheduler;
    private final Cancellation cancellation;
    private final Queue<Task> ready = new ConcurrentLinkedQueue<>();
    private final List<Task> blocked = new ArrayList<>();
    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile @Nullable Thread waiter;
    private volatile boolean stopped;
    private int wakes;

    Job(Scheduler scheduler, List<? extends Task> tasks, Cancellation cancellation) {
        this.scheduler = scheduler;
        this.cancellation = cancellation;
        this.unfinished = new AtomicInteger(tasks.size());
        ready.addAll(tasks);
    }

    public boolean isDone() {
        return unfinished.get() == 0;
    }

    /// Works on the job until it is done, and throws what a task threw.
    public void await() {
        awaitUntil(() -> false);
    }

    /// Works on the job until `condition` holds or the job is done, and throws what a task threw.
    /// Whoever makes the condition true from another thread calls [#signal()].
    public void awaitUntil(BooleanSupplier condition) {
        waiter = Thread.currentThread();
        boolean interrupted = false;
        long idleSince = System.nanoTime();
        while (!isDone() && (failure.get() != null || !condition.getAsBoolean())) {
            if (Thread.interrupted()) {
                interrupted = true;
                cancellation.request();
            }
            if (takeTurn(condition)) {
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < Scheduler.SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(POLL_NANOS);
                guard(cancellation::check);
            }
        }
        waiter = null;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (isDone() && !stopped) {
            rethrow(failure.get());
        }
    }

    /// Makes the waiting thread look at its condition again.
    public void signal() {
        Thread thread = waiter;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    /// Lets blocked tasks try again.
    public void wake() {
        int woken;
        synchronized (blocked) {
            wakes++;
            woken = blocked.size();
            ready.addAll(blocked);
            blocked.clear();
        }
        scheduler.offer(this, woken);
    }

    /// Abandons the job, and returns once no thread is working on it, so that its memory can be freed.
    public void stop() {
        stopped = true;
        wake();
        await();
    }

    /// Gives a ready task a turn on this thread, and says whether there was one.
    boolean takeTurn(BooleanSupplier enough) {
        Task task = ready.poll();
        if (task == null) {
            return false;
        }
        int wakesBefore;
        synchronized (blocked) {
            wakesBefore = wakes;
        }
        switch (cancellation.within(() -> steps(task, enough))) {
            case MORE -> ready.add(task);
            case BLOCKED -> {
                synchronized (blocked) {
                    // A wake that came during the step may be the one that the task is waiting for.
                    (wakes == wakesBefore ? blocked : ready).add(task);
                }
            }
            case DONE -> {
                if (unfinished.decrementAndGet() == 0) {
                    signal();
                }
            }
        }
        return true;
    }

    boolean hasReadyTask() {
        return !ready.isEmpty();
    }

    private Progress steps(Task task, BooleanSupplier enough) {
        long deadline = System.nanoTime() + TURN_NANOS;
        try {
            while (!stopped && failure.get() == null) {
                cancellation.check();
                Progress progress = task.step();
                if (progress != Progress.MORE || enough.getAsBoolean() || System.nanoTime() - deadline > 0) {
                    return progress;
                }
            }
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
        return Progress.DONE;
    }

    private void guard(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException thrown) {
            fail(thrown);
        }
    }

    private void fail(Throwable thrown) {
        failure.compareAndSet(null, thrown);
        wake();
    }

    static void rethrow(@Nullable Throwable thrown) {
        switch (thrown) {
            case null -> {}
            case Error error -> throw error;
            default -> throw (RuntimeException) thrown;
        }
    }
}
