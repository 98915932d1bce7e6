package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The files that statements may read and write: all, or those inside some folders.
///
/// A refusal depends only on the path's text and on what lies inside the folders, so it tells nothing of the rest.
public final class FileAccess {
    public static final FileAccess ALL = new FileAccess(null);

    public static final SqlState DENIED = new SqlState("42501");

    /// @param real where it is once links have been followed
    private record Folder(Path given, Path real) {}

    private final @Nullable List<Folder> folders;

    private FileAccess(@Nullable List<Folder> folders) {
        this.folders = folders;
    }

    /// Access to what is inside these folders, which must exist.
    public static FileAccess within(List<Path> paths) throws IOException {
        List<Folder> folders = new ArrayList<>();
        for (Path path : paths) {
            if (!Files.isDirectory(path)) {
                throw new NotDirectoryException(path.toString());
            }
            folders.add(new Folder(path.toAbsolutePath().normalize(), path.toRealPath()));
        }
        return new FileAccess(List.copyOf(folders));
    }

    public boolean isConfined() {
        return folders != null;
    }

    /// Refuses a path, which need not exist, unless it is one of the folders or lies inside one.
    public void check(Path path) {
        if (folders != null && !reaches(folders, path.toAbsolutePath())) {
            throw denied(path);
        }
    }

    /// Refuses a path that is to be made or replaced unless its folder, which gets a temporary file, is allowed too.
    public void checkReplaceable(Path path) throws IOException {
        check(path);
        if (folders != null) {
            Path parent = (Files.exists(path) ? path.toRealPath() : path.toAbsolutePath()).getParent();
            if (parent == null || !reaches(folders, parent)) {
                throw denied(path);
            }
        }
    }

    private QueryException denied(Path path) {
        return new QueryException(DENIED, "file_access does not allow " + path)
                .withHint(
                        List.of().equals(folders)
                                ? "this engine reads and writes no files"
                                : "a path must lie inside an allowed folder, without .. or a link that leads out");
    }

    private static boolean reaches(List<Folder> folders, Path absolute) {
        // Whether a path that leaves and comes back exists would tell of the folders on its way.
        for (Path name : absolute) {
            if (name.toString().equals("..")) {
                return false;
            }
        }
        Path path = absolute.normalize();
        for (Folder folder : folders) {
            for (Path start : List.of(folder.real(), folder.given())) {
                if (start.getFileSystem().equals(path.getFileSystem()) && path.startsWith(start)) {
                    return staysInside(folders, start, start.relativize(path));
                }
            }
        }
        return false;
    }

    /// Follows the names one at a time, so that nothing beyond a link that leads out is looked at.
    private static boolean staysInside(List<Folder> folders, Path start, Path names) {
        Path step = start;
        for (Path name : names) {
            if (!isInside(folders, step)) {
                return false;
            }
            step = step.resolve(name);
            if (!Files.exists(step, LinkOption.NOFOLLOW_LINKS)) {
                return true;
            }
        }
        return isInside(folders, step);
    }

    /// A link to nothing is refused as one that leads out is, or the difference would tell what exists there.
    private static boolean isInside(List<Folder> folders, Path existing) {
        try {
            Path real = existing.toRealPath();
            return folders.stream().anyMatch(folder -> real.startsWith(folder.real()));
        } catch (IOException _) {
            return false;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileAccess access && Objects.equals(folders, access.folders);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(folders);
    }
}
