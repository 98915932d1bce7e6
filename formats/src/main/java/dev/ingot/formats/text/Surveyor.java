package dev.ingot.formats.text;

import org.jspecify.annotations.Nullable;

/// Checks the records of a text file and finds out their types, a chunk at a time. For one thread.
///
/// @param <F> what it finds out about a chunk
public interface Surveyor<F> {
    /// What a run of records holds.
    ///
    /// @param end where the next record starts
    record Surveyed<F>(int end, int rows, F findings) {}

    /// The first place from `from` on that looks like the start of a record, or the window's length.
    int guessStart(Window window, int from);

    /// Reads the records that start from `start` up to `limit`. Gives null if the last does not end in the window.
    ///
    /// @throws Malformed if the text is bad, or `start` is not the start of a record
    @Nullable
    Surveyed<F> survey(Window window, int start, int limit);
}
