package dev.ingot.runtime.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    private final Scheduler scheduler = new Scheduler();
    private final QueryResources resources =
            new QueryResources(new Allocator(LimitedBudget.unlimited()), scheduler, 4, 8, new Cancellation());

    @AfterEach
    void close() {
        scheduler.close();
    }

    @Test
    void runsEachIndexOnce() {
        LongAdder sum = new LongAdder();
        resources.forEach(10_000, sum::add);
        assertThat(sum.sum()).isEqualTo(9_999L * 10_000 / 2);
    }

    @Test
    void oneTaskStaysOnTheCallersThread() {
        List<Thread> threads = new ArrayList<>();
        QueryResources.serial(resources.allocator()).forEach(3, _ -> threads.add(Thread.currentThread()));
        assertThat(threads).hasSize(3).containsOnly(Thread.currentThread());
    }

    @Test
    void aFailureEndsTasksThatAreBusyOrBlocked() {
        RuntimeException failure = new IllegalStateException();
        Job job = resources.start(List.<Task>of(() -> Progress.MORE, () -> Progress.BLOCKED, () -> {
            throw failure;
        }));
        assertThatThrownBy(job::await).isSameAs(failure);
        assertThat(job.isDone()).isTrue();
    }

    @Test
    void aBlockedTaskGoesOnWhenWoken() {
        AtomicInteger steps = new AtomicInteger();
        Job job = resources.start(List.<Task>of(() -> steps.incrementAndGet() == 1 ? Progress.BLOCKED : Progress.DONE));
        job.awaitUntil(() -> steps.get() == 1);
        assertThat(job.isDone()).isFalse();
        job.wake();
        job.await();
        assertThat(steps).hasValue(2);
    }

    @Test
    void cancellationReachesABlockedJob() {
        Job job = resources.start(List.<Task>of(() -> {
            resources.cancellation().request();
            return Progress.BLOCKED;
        }));
        assertThatThrownBy(job::await)
                .isInstanceOfSatisfying(
                        QueryException.class, error -> assertThat(error.state()).isEqualTo(SqlState.CANCELLED));
    }

    /// The two tasks end only once they have been at work together, which takes a thread of the pool.
    @Test
    void aNewJobGetsThreadsThatEndlessOnesKeepBusy() {
        Job endless = resources.start(Collections.<Task>nCopies(4, () -> Progress.MORE));
        CyclicBarrier together = new CyclicBarrier(2);
        LongAdder met = new LongAdder();
        resources.forEach(2, _ -> {
            assertThatCode(() -> together.await(30, TimeUnit.SECONDS)).doesNotThrowAnyException();
            met.increment();
        });
        assertThat(met.sum()).isEqualTo(2);
        assertThat(endless.isDone()).isFalse();
        endless.stop();
    }

    @Test
    void stoppingEndsEndlessTasks() {
        Job job = resources.start(Collections.<Task>nCopies(4, () -> Progress.MORE));
        job.stop();
        assertThat(job.isDone()).isTrue();
    }
}
