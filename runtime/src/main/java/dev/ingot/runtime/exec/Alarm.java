package dev.ingot.runtime.exec;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// An action that is taken after a delay, unless this is closed first. The JDK's one timer thread takes it, so it must
/// be quick.
public final class Alarm implements AutoCloseable {
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();

    public Alarm(Duration delay, Runnable action) {
        var _ = closed.whenComplete((_, timeout) -> {
            if (timeout != null) {
                action.run();
            }
        });
        if (delay.isPositive()) {
            var _ = closed.orTimeout(delay.toNanos(), TimeUnit.NANOSECONDS);
        } else {
            closed.completeExceptionally(new TimeoutException());
        }
    }

    @Override
    public void close() {
        closed.complete(null);
    }
}
