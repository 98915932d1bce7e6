package dev.ingot.runtime.exec;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/// The pool of threads that every query of an engine shares. Jobs take turns, so a short query does not wait for a
/// long one. Threads are started as jobs need them.
public final class Scheduler implements AutoCloseable {
    /// How long an idle thread spins. Waking a parked one takes longer than most gaps between a query's pipelines.
    static final long SPIN_NANOS = 300_000;

    private final Queue<Job> turns = new ConcurrentLinkedQueue<>();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final Queue<Thread> parked = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    Job start(List<? extends Task> tasks, Cancellation cancellation) {
        Job job = new Job(this, tasks, cancellation);
        int helpers = tasks.size() - 1;
        if (workers.size() < helpers) {
            grow(helpers);
        }
        offer(job, helpers);
        return job;
    }

    /// Whether the caller is one of the pool's threads.
    public boolean ownsCurrentThread() {
        return workers.contains(Thread.currentThread());
    }

    /// Asks for `count` threads to work on a job.
    void offer(Job job, int count) {
        for (int i = Math.min(count, workers.size()); i > 0; i--) {
            turns.add(job);
            Thread sleeper = parked.poll();
            if (sleeper != null) {
                LockSupport.unpark(sleeper);
            }
        }
    }

    /// Ends the threads. A job that is still running is finished by the thread that waits for it.
    @Override
    public void close() {
        closed = true;
        workers.forEach(LockSupport::unpark);
    }

    private synchronized void grow(int size) {
        while (workers.size() < size && !closed) {
            Thread worker = Thread.ofPlatform()
                    .daemon()
                    .stackSize(DeepStack.BYTES)
                    .name("ingot-worker-" + workers.size())
                    .unstarted(this::work);
            workers.add(worker);
            worker.start();
        }
    }

    private void work() {
        long idleSince = System.nanoTime();
        while (!closed) {
            // An interrupt, such as by a host's function, concerns at most the query that met it.
            var _ = Thread.interrupted();
            Job job = turns.poll();
            if (job != null) {
                if (job.takeTurn(() -> false) && job.hasReadyTask()) {
                    turns.add(job);
                }
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                parked.add(Thread.currentThread());
                if (turns.isEmpty() && !closed) {
                    LockSupport.park();
                }
                parked.remove(Thread.currentThread());
                idleSince = System.nanoTime();
            }
        }
    }
}
