package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// Errors about files. Decoders say what is wrong, and whoever knows the place adds it with [#at].
public final class FileErrors {
    private FileErrors() {}

    public static QueryException damaged(String reason) {
        return new QueryException(SqlState.UNREADABLE_FILE, reason);
    }

    public static QueryException of(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> new QueryException(SqlState.FILE_NOT_FOUND, "it does not exist", failure);
            case AccessDeniedException _ -> new QueryException(SqlState.UNREADABLE_FILE, "permission denied", failure);
            case ClosedByInterruptException _ ->
                new QueryException(SqlState.CANCELLED, "the query was cancelled", failure);
            default ->
                new QueryException(
                        SqlState.UNREADABLE_FILE,
                        Objects.requireNonNullElse(failure.getMessage(), failure.toString()),
                        failure);
        };
    }

    public static QueryException at(String place, QueryException failure) {
        QueryException placed =
                new QueryException(failure.state(), "cannot read " + place + ": " + failure.reason(), failure);
        return failure.hint().map(placed::withHint).orElse(placed);
    }
}
