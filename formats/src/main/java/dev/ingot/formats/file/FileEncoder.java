package dev.ingot.formats.file;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.Batch;
import java.io.IOException;

/// A format whose file is a header, a piece for each batch and a footer. One serves one file.
public interface FileEncoder {
    /// Encodes one thread's batches.
    interface Pieces {
        void encode(Batch batch, OutputBuffer out) throws IOException;
    }

    void writeHeader(OutputBuffer out) throws IOException;

    Pieces pieces(Allocator allocator);

    /// Sees each piece just before it is written, in the file's order.
    default void place(OutputBuffer piece) {}

    default void writeFooter(OutputBuffer out) throws IOException {}
}
