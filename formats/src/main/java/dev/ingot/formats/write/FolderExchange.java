package dev.ingot.formats.write;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Optional;

/// Swaps the names of two folders in one step, which Linux and macOS can do and Java has no call for.
final class FolderExchange {
    /// `RENAME_EXCHANGE` on Linux, and `RENAME_SWAP` on macOS.
    private static final int EXCHANGE = 2;
    /// Absolute paths need no folder to start from.
    private static final int NO_FOLDER = -1;

    private FolderExchange() {}

    /// Says whether it could be done. Both paths are absolute.
    static boolean swap(Path one, Path other) {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> rename = linker.defaultLookup()
                .find("renameat2")
                .or(() -> linker.defaultLookup().find("renameatx_np"));
        if (rename.isEmpty() || !one.getFileSystem().equals(FileSystems.getDefault())) {
            return false;
        }
        FunctionDescriptor signature = FunctionDescriptor.of(
                ValueLayout.JAVA_INT,
                ValueLayout.JAVA_INT,
                ValueLayout.ADDRESS,
                ValueLayout.JAVA_INT,
                ValueLayout.ADDRESS,
                ValueLayout.JAVA_INT);
        try (var names = java.lang.foreign.Arena.ofConfined()) {
            return (int) linker.downcallHandle(rename.get(), signature)
                            .invokeExact(
                                    NO_FOLDER,
                                    names.allocateFrom(one.toString()),
                                    NO_FOLDER,
                                    names.allocateFrom(other.toString()),
                                    EXCHANGE)
                    == 0;
        } catch (Throwable failure) {
            throw new QueryException(SqlState.ENGINE_BUG, "the system's rename could not be called", failure);
        }
    }
}
