package dev.ingot.cli;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// The file of past statements. They may hold secrets, so only its owner may read it.
final class History {
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");

    private History() {}

    /// `INGOT_HISTORY`, or a file in the home folder; none if the variable is empty.
    static Optional<Path> location() {
        String chosen = System.getenv("INGOT_HISTORY");
        if (chosen == null) {
            String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
            return Optional.of(Path.of(home, ".ingot_history"));
        }
        return chosen.isEmpty() ? Optional.empty() : Optional.of(Path.of(chosen));
    }

    /// Makes the file if need be, and says whether it is now private and can be written.
    static boolean prepare(Path file) {
        try {
            if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                return Files.exists(file) ? Files.isWritable(file) : Files.isWritable(Files.createFile(file));
            }
            try {
                Files.createFile(file, PosixFilePermissions.asFileAttribute(PRIVATE));
            } catch (FileAlreadyExistsException _) {
                if (!Files.isRegularFile(file) || !Files.isWritable(file)) {
                    return false;
                }
                Files.setPosixFilePermissions(file, PRIVATE);
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
