package dev.ingot.runtime.exec;

import dev.ingot.runtime.error.StatedLimit;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/// Keeps deep recursion off the stack of a host's thread, which may be small or nearly used up.
///
/// Trees are walked by recursion. Nearly all are shallow, and stay on the caller's thread. Whoever meets a deep one,
/// before the statement has had any effect, calls [#require()], and the work starts again on a thread of its own.
public final class DeepStack {
    /// Ample for every [StatedLimit]. Only the pages that get used take memory.
    static final long BYTES = 128 << 20;

    private enum Place {
        CALLER,
        DEEP
    }

    private static final ScopedValue<Place> PLACE = ScopedValue.newInstance();

    private DeepStack() {}

    /// Does work that can start again, for as long as it may call [#require()].
    public static <T> T offer(Cancellation cancellation, Supplier<T> work) {
        if (ownsCurrentThread()) {
            return work.get();
        }
        try {
            return runAt(Place.CALLER, work);
        } catch (Required _) {
            return move(cancellation, work);
        }
    }

    /// Returns only on a deep stack, or where none is on offer.
    public static void require() {
        if (PLACE.isBound() && PLACE.get() == Place.CALLER) {
            throw new Required();
        }
    }

    /// Does work that has no effects, and whose depth nothing tells beforehand.
    public static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError _) {
            require();
            throw StatedLimit.LEVELS.exceeded();
        }
    }

    /// Does work that has no effects and is part of no statement, on the caller's stack if that is enough.
    public static <T> T call(Supplier<T> work) {
        return offer(new Cancellation(), () -> guard(work));
    }

    public static boolean ownsCurrentThread() {
        return PLACE.isBound() && PLACE.get() == Place.DEEP;
    }

    private static <T> T runAt(Place place, Supplier<T> work) {
        return ScopedValue.where(PLACE, place).call(work::get);
    }

    private static <T> T move(Cancellation cancellation, Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(() -> cancellation.within(() -> runAt(Place.DEEP, work)));
        Thread thread =
                Thread.ofPlatform().daemon().name("ingot-deep").stackSize(BYTES).start(task);
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException _) {
                interrupted = true;
                cancellation.request();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Job.rethrow(task.state() == Future.State.FAILED ? task.exceptionNow() : null);
        return task.resultNow();
    }

    /// An error, so that nothing on the way takes it for a failure of the statement.
    private static final class Required extends Error {
        private static final long serialVersionUID = 1;

        Required() {
            super(null, null, false, false);
        }
    }
}
