package dev.ingot.spark.data;

import dev.ingot.runtime.vector.Batch;
import org.jspecify.annotations.Nullable;

/// Batches that are read once, in any encoding.
public interface BatchStream {
    /// The next batch, which has rows and lasts until the call after; null at the end, after which nobody asks again.
    @Nullable
    Batch next();
}
