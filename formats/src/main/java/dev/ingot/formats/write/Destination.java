package dev.ingot.formats.write;

import dev.ingot.formats.file.Partitions;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Where output goes. It is written under a hidden name beside its path, and takes that path in one step.
final class Destination implements AutoCloseable {
    private static final SqlState PATH_EXISTS = new SqlState("42K04");
    /// What Ingot and Spark leave in a partitioned folder.
    private static final Pattern OUTPUT_FILE = Pattern.compile("part-\\d{5,}[-.\\w]*|_SUCCESS|\\..*\\.crc|\\.DS_Store");

    /// DuckDB's name for a part is also one that people give their own files, so it counts only within a partition.
    private static final Pattern DUCKDB_FILE = Pattern.compile("data_\\d{1,3}\\.(parquet|csv|json)(\\.gz)?");

    private final Path path;
    private final Path temporary;
    private final boolean folder;
    private final boolean overwrite;

    /// @param folder whether the output is a folder of partitions
    Destination(Path given, boolean folder, boolean overwrite) throws IOException {
        // Through a link, it is the file that is replaced and not the link.
        this.path = Files.exists(given) ? given.toRealPath() : given.toAbsolutePath();
        this.folder = folder;
        this.overwrite = overwrite;
        boolean replaces = checkReplaceable();
        if (!Files.isDirectory(Objects.requireNonNull(path.getParent()))) {
            throw new QueryException(SqlState.FILE_NOT_FOUND, "the folder " + path.getParent() + " does not exist");
        }
        Path name = path.resolveSibling(".ingot-" + UUID.randomUUID() + ".tmp");
        temporary = folder ? Files.createDirectory(name) : Files.createFile(name);
        if (replaces && Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(path));
        }
    }

    Path temporary() {
        return temporary;
    }

    void commit() throws IOException {
        if (!checkReplaceable()) {
            Files.move(temporary, path);
        } else if (!folder) {
            Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
        } else if (!FolderExchange.swap(temporary, path)) {
            replaceInTwoSteps();
        }
    }

    /// Deletes what has the temporary name: unfinished output, or the folder that was replaced.
    @Override
    public void close() throws IOException {
        if (Files.exists(temporary, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> tree = Files.walk(temporary)) {
                for (Path each : tree.toList().reversed()) {
                    Files.delete(each);
                }
            }
        }
    }

    /// A kill between the steps leaves the earlier output beside its path, under a name that shows it.
    private void replaceInTwoSteps() throws IOException {
        Path earlier = path.resolveSibling(path.getFileName() + ".replaced-" + UUID.randomUUID());
        Files.move(path, earlier);
        try {
            Files.move(temporary, path);
        } catch (IOException failure) {
            Files.move(earlier, path);
            throw failure;
        }
        Files.move(earlier, temporary);
    }

    /// Whether there is something to replace. Fails if that may not be done.
    private boolean checkReplaceable() throws IOException {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        if (folder ? !Files.isDirectory(path) : !Files.isRegularFile(path)) {
            throw new QueryException(
                    PATH_EXISTS, path + " exists, and is not a " + (folder ? "folder" : "regular file"));
        }
        if (!overwrite && !(folder && find(each -> true).isEmpty())) {
            throw new QueryException(PATH_EXISTS, path + " already exists")
                    .withHint("add the option OVERWRITE to replace it");
        }
        if (!Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        Optional<Path> foreign = folder ? find(each -> !isOutput(each)) : Optional.empty();
        if (foreign.isPresent()) {
            throw new QueryException(
                            PATH_EXISTS,
                            path + " holds " + path.relativize(foreign.get()) + ", which is not partitioned output")
                    .withHint("OVERWRITE replaces only a folder of key=value folders and part files");
        }
        return true;
    }

    private Optional<Path> find(Predicate<Path> test) throws IOException {
        try (Stream<Path> tree = Files.walk(path)) {
            return tree.skip(1).filter(test).findFirst();
        }
    }

    private boolean isOutput(Path each) {
        String name = each.getFileName().toString();
        return Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS)
                ? Partitions.isPartition(name)
                : Files.isRegularFile(each, LinkOption.NOFOLLOW_LINKS)
                        && (OUTPUT_FILE.matcher(name).matches()
                                || (!path.equals(each.getParent())
                                        && DUCKDB_FILE.matcher(name).matches()));
    }
}
