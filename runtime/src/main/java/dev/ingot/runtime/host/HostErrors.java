package dev.ingot.runtime.host;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.concurrent.Callable;

/// Reports the failures of the host program's own code.
public final class HostErrors {
    /// Its cause is what the host's code threw.
    public static final SqlState CODE_FAILED = new SqlState("39000");

    private HostErrors() {}

    /// Reports what the host's code threw.
    ///
    /// @param what the code, such as `function "f"`
    public static QueryException failed(String what, Throwable thrown) {
        return new QueryException(CODE_FAILED, what + " failed: " + thrown, thrown);
    }

    /// Runs the host's code.
    public static <T> T call(String what, Callable<T> code) {
        try {
            return code.call();
        } catch (QueryException own) {
            throw own;
        } catch (Exception | Error thrown) {
            throw failed(what, thrown);
        }
    }
}
