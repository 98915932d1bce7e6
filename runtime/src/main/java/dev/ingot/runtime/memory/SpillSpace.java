package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// The disk space that an engine's queries spill to. It touches the disk only once one of them does. Thread-safe.
///
/// A file can be read by its owner alone, and the system removes it when its process ends in any way: on Unix it loses
/// its name as soon as it is open.
public final class SpillSpace {
    /// As a limit: nine tenths of what is free on the disk.
    public static final long MOST_OF_THE_DISK = -1;

    private static final String PREFIX = "ingot-";
    private static final String SUFFIX = ".spill";

    /// Something that happens before each write.
    public interface WriteProbe {
        void run() throws IOException;
    }

    private final AtomicInteger openFiles = new AtomicInteger();
    private volatile WriteProbe beforeWrite = () -> {};
    private volatile long limit = MOST_OF_THE_DISK;
    private volatile Path directory;
    private @Nullable Path swept;
    private long used;
    private long diskShare;

    public SpillSpace(Path directory) {
        this.directory = directory;
    }

    /// Says where later files go, and how many bytes all may take together.
    public void configure(Path directory, long limit) {
        this.directory = directory;
        this.limit = limit;
    }

    /// Lets a test make a write fail.
    public void beforeEachWrite(WriteProbe probe) {
        beforeWrite = probe;
    }

    public synchronized long usedBytes() {
        return used;
    }

    public int openFiles() {
        return openFiles.get();
    }

    boolean isEnabled() {
        return limit != 0;
    }

    /// @param written is told the size of each write
    SpillFile newFile(LongConsumer written) {
        try {
            Path folder = prepareDirectory();
            FileChannel channel = FileChannel.open(
                    folder.resolve(PREFIX + UUID.randomUUID() + SUFFIX),
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    permissions(folder, "rw-------"));
            openFiles.incrementAndGet();
            return new SpillFile(this, channel, written);
        } catch (IOException failure) {
            throw failure(failure);
        }
    }

    private synchronized Path prepareDirectory() throws IOException {
        Path folder = directory;
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, permissions(folder, "rwx------"));
        }
        boolean moved = !folder.equals(swept);
        if (moved) {
            sweep(folder);
            swept = folder;
        }
        if (moved || used == 0) {
            diskShare = used + folder.toFile().getUsableSpace() / 10 * 9;
        }
        return folder;
    }

    /// Removes the empty files of processes that were killed between opening one and unlinking it. A live process is
    /// about to unlink any that it has there.
    private static void sweep(Path folder) {
        try (DirectoryStream<Path> left = Files.newDirectoryStream(folder, PREFIX + "*-*-*-*-*" + SUFFIX)) {
            for (Path file : left) {
                if (Files.isRegularFile(file) && file.toFile().length() == 0) {
                    var _ = file.toFile().delete();
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            // A folder that cannot be listed may still be written to.
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    synchronized void reserve(long bytes) {
        long most = limit == MOST_OF_THE_DISK ? diskShare : limit;
        if (bytes > most - used) {
            throw new QueryException(
                            SqlState.DISK_FULL,
                            "cannot spill " + bytes + " bytes to " + directory + ": " + used + " of the " + most
                                    + " allowed there are in use")
                    .withHint("raise memory_limit or max_temp_directory_size, or set temp_directory to a larger disk");
        }
        used += bytes;
    }

    void beginWrite() throws IOException {
        beforeWrite.run();
    }

    synchronized void forgetFile(long bytes) {
        used -= bytes;
        openFiles.decrementAndGet();
    }

    QueryException failure(IOException cause) {
        if (cause instanceof ClosedChannelException) {
            // An interrupt closes the channel, for the query's other threads too.
            return new QueryException(SqlState.CANCELLED, "the query was cancelled", cause);
        }
        return new QueryException(SqlState.DISK_FULL, "cannot spill to " + directory + ": " + cause, cause)
                .withHint("raise memory_limit, or set temp_directory to a writable folder with more space");
    }
}
