package dev.ingot.spark.data;

import java.util.Objects;

/// Carries an exception of Spark's through a pipeline. Scala throws checked ones without declaring them.
final class HostFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    HostFailure(Exception cause) {
        super(cause);
    }

    /// Throws the exception as Spark first did, since its scheduler and its users go by the class.
    @SuppressWarnings("unchecked")
    <T extends Throwable> RuntimeException rethrow() throws T {
        throw (T) Objects.requireNonNull(getCause());
    }
}
