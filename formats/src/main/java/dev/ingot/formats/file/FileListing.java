package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/// Finds the files that a path stands for: itself, those in a folder and its `key=value` folders, or those that a glob
/// matches. As in Spark, folders and globs leave out names that start with a dot or an underscore.
public final class FileListing {
    private static final String GLOB_CHARACTERS = "*?[{";
    private static final String ANY_DEPTH = "**";

    /// A file or folder, and the names that lead to it from the first wildcard on, its own included.
    private record Match(Path path, List<String> names) {
        Match child(Path child) {
            List<String> longer = new ArrayList<>(names);
            longer.add(child.getFileName().toString());
            return new Match(child, longer);
        }
    }

    /// A glob can reach a file twice: by its name, and through its folder.
    private final Map<Path, ListedFile> files = new TreeMap<>();

    private final FileAccess access;

    private FileListing(FileAccess access) {
        this.access = access;
    }

    /// At least one file, in the order of their names.
    public static List<ListedFile> of(Path location, FileAccess access) {
        access.check(location);
        try {
            FileListing listing = new FileListing(access);
            for (Match match : listing.expand(location)) {
                listing.add(match, true);
            }
            if (listing.files.isEmpty()) {
                throw new QueryException(SqlState.FILE_NOT_FOUND, "there are no such files");
            }
            return List.copyOf(listing.files.values());
        } catch (IOException failure) {
            throw FileErrors.at(location.toString(), FileErrors.of(failure));
        } catch (QueryException failure) {
            throw FileErrors.at(location.toString(), failure);
        }
    }

    /// A name that exists is taken as it is, even if it looks like a glob.
    private List<Match> expand(Path pattern) throws IOException {
        if (!isGlob(pattern) || Files.exists(pattern, LinkOption.NOFOLLOW_LINKS)) {
            access.check(pattern);
            return List.of(new Match(pattern, List.of()));
        }
        Path name = pattern.getFileName();
        Path parent = pattern.getParent();
        List<Match> matches = new ArrayList<>();
        for (Match folder : expand(parent == null ? pattern.getFileSystem().getPath("") : parent)) {
            if (!Files.isDirectory(folder.path())) {
                continue;
            }
            if (name.toString().equals(ANY_DEPTH)) {
                descend(folder, matches);
            } else if (isGlob(name)) {
                matches.addAll(children(folder, name.toString()));
            } else {
                Match named = child(folder, folder.path().resolve(name));
                if (Files.exists(named.path())) {
                    matches.add(named);
                }
            }
        }
        return matches;
    }

    /// Links are not followed, since they may form a cycle.
    private void descend(Match folder, List<Match> folders) throws IOException {
        folders.add(folder);
        for (Match child : children(folder, "*")) {
            if (Files.isDirectory(child.path(), LinkOption.NOFOLLOW_LINKS)) {
                descend(child, folders);
            }
        }
    }

    private Match child(Match folder, Path path) {
        Cancellation.poll();
        access.check(path);
        return folder.child(path);
    }

    private static boolean isGlob(Path path) {
        return path.toString().chars().anyMatch(character -> GLOB_CHARACTERS.indexOf(character) >= 0);
    }

    /// @param named whether the path itself matched, rather than a folder above it
    private void add(Match match, boolean named) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(match.path(), BasicFileAttributes.class);
        List<String> names = match.names();
        if (attributes.isRegularFile()) {
            List<String> folders = names.subList(0, Math.max(0, names.size() - 1));
            files.put(match.path(), new ListedFile(new LocalFile(match.path(), attributes), folders));
        } else if (!attributes.isDirectory()) {
            throw FileErrors.damaged(match.path() + " is not a regular file");
        } else if (named || Partitions.isPartition(names.getLast())) {
            // A key that repeats ends a cycle of links.
            Partitions.valuesOf(names);
            for (Match child : children(match, "*")) {
                add(child, false);
            }
        }
    }

    private List<Match> children(Match folder, String glob) throws IOException {
        List<Match> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path(), glob)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (!name.startsWith(".") && (!name.startsWith("_") || Partitions.isPartition(name))) {
                    children.add(child(folder, entry));
                }
            }
        } catch (DirectoryIteratorException failure) {
            throw failure.getCause();
        } catch (PatternSyntaxException invalid) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "the glob is invalid: " + invalid.getDescription(), invalid);
        }
        return children;
    }
}
