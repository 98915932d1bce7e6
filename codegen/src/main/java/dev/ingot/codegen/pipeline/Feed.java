package dev.ingot.codegen.pipeline;

/// Supplies one thread's segment with batches. Generated code reads the fields.
public abstract class Feed {
    /// The address of the batch's row positions.
    public long selection;

    public int count;

    /// Moves to the next batch, which is not empty, or says that there is none for now.
    public abstract boolean advance();
}
