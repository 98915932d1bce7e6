package dev.ingot.runtime.table;

import java.util.concurrent.atomic.AtomicInteger;

/// A count of references, which starts at one. Thread-safe.
final class References {
    private final AtomicInteger count = new AtomicInteger(1);
    private final Runnable onLastRelease;

    References(Runnable onLastRelease) {
        this.onLastRelease = onLastRelease;
    }

    boolean isHeld() {
        return count.get() > 0;
    }

    boolean retain() {
        return count.getAndUpdate(held -> held == 0 ? 0 : held + 1) > 0;
    }

    void release() {
        int before = count.getAndUpdate(held -> Math.max(held - 1, 0));
        if (before == 0) {
            throw new IllegalStateException("a table was closed more often than it was retained");
        }
        if (before == 1) {
            onLastRelease.run();
        }
    }
}
