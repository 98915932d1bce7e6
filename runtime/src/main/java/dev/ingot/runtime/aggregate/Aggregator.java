package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.memory.Arena;

/// One kind of state. Implementations are values, shared by all threads, and equal ones can share a state.
///
/// Beside these methods each has `update(Arena arena, long state, ...)`, which generated code calls for the rows in
/// which no argument is NULL. It takes each argument as one `double`, or as the two words that
/// [dev.ingot.runtime.nested.Words] describes.
public interface Aggregator {
    int stateBytes();

    /// Takes in a state that has been given at least one row. Its rows count as later than this one's.
    void merge(Arena arena, long state, long other);

    /// Whether `update` holds on to the bytes of strings, which must then last until the query ends.
    default boolean keepsBytes() {
        return false;
    }

    /// Whether the first argument may be NULL. `update` then takes a `boolean` that says so, before the arguments.
    default boolean takesNull() {
        return false;
    }

    /// Whether a state holds nothing in the arena, so that copying its bytes copies it. A window's frames need that to
    /// share their work.
    default boolean isFlat() {
        return false;
    }
}
