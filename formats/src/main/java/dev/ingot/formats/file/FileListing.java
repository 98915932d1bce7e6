package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/// Finds the files that a path stands for: itself, those in a folder, or those that a glob matches.
/// As in Spark, folders and globs leave out names that start with a dot or an underscore.
public final class FileListing {
    private static final String GLOB_CHARACTERS = "*?[{";

    private FileListing() {}

    /// At least one file, in the order of their names.
    public static List<InputFile> of(Path location) {
        try {
            List<InputFile> files = new ArrayList<>();
            for (Path path : expand(location)) {
                add(path, files);
            }
            if (files.isEmpty()) {
                throw new QueryException(SqlState.FILE_NOT_FOUND, "there are no such files");
            }
            return files;
        } catch (IOException failure) {
            throw FileErrors.at(location.toString(), FileErrors.of(failure));
        } catch (QueryException failure) {
            throw FileErrors.at(location.toString(), failure);
        }
    }

    /// A name that exists is taken as it is, even if it looks like a glob.
    private static List<Path> expand(Path pattern) throws IOException {
        if (!isGlob(pattern) || Files.exists(pattern, LinkOption.NOFOLLOW_LINKS)) {
            return List.of(pattern);
        }
        Path name = pattern.getFileName();
        Path parent = pattern.getParent();
        List<Path> matches = new ArrayList<>();
        for (Path folder : expand(parent == null ? pattern.getFileSystem().getPath("") : parent)) {
            if (isGlob(name) && Files.isDirectory(folder)) {
                matches.addAll(children(folder, name.toString()));
            } else if (Files.exists(folder.resolve(name))) {
                matches.add(folder.resolve(name));
            }
        }
        return matches;
    }

    private static boolean isGlob(Path path) {
        return path.toString().chars().anyMatch(character -> GLOB_CHARACTERS.indexOf(character) >= 0);
    }

    private static void add(Path path, List<InputFile> files) throws IOException {
        if (!Files.isDirectory(path)) {
            files.add(file(path));
            return;
        }
        for (Path child : children(path, "*")) {
            if (!Files.isDirectory(child)) {
                files.add(file(child));
            } else if (child.getFileName().toString().contains("=")) {
                throw QueryException.unsupported("a partition folder such as " + child.getFileName())
                        .withHint("a glob reads the files without their partition columns");
            }
        }
    }

    private static InputFile file(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw FileErrors.damaged(path + " is not a regular file");
        }
        return new LocalFile(path, attributes);
    }

    private static List<Path> children(Path folder, String glob) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (!name.startsWith(".") && (!name.startsWith("_") || name.contains("="))) {
                    children.add(entry);
                }
            }
        } catch (DirectoryIteratorException failure) {
            throw failure.getCause();
        } catch (PatternSyntaxException invalid) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT, "the glob is invalid: " + invalid.getDescription(), invalid);
        }
        Collections.sort(children);
        return children;
    }
}
