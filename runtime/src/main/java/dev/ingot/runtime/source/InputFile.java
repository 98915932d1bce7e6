package dev.ingot.runtime.source;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/// One version of a file that is read by byte ranges. A host with a file system of its own implements this.
public interface InputFile {
    /// What error messages call the file.
    String name();

    long length();

    /// Fails if the file is gone or is no longer this version.
    Ranges open() throws IOException;

    /// An open file, for one thread at a time.
    interface Ranges extends Closeable {
        /// Fills the rest of `target` with the bytes from `position` on, or fails. It may lie on the heap or off it.
        void read(long position, ByteBuffer target) throws IOException;
    }
}
