package dev.ingot.cli;

import dev.ingot.QueryProfile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/// Reads scripts and writes profiles, with failures that a person can read.
final class TextFiles {
    private TextFiles() {}

    static String read(Path file) throws IOException {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException failure) {
            throw new IOException("cannot read " + file + ": " + reason(failure, "file"), failure);
        }
    }

    static void writeProfiles(Path file, List<QueryProfile> profiles) throws IOException {
        try {
            Files.write(file, QueryProfile.toHtml(profiles).getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new IOException("cannot write " + file + ": " + reason(failure, "folder"), failure);
        }
    }

    private static String reason(IOException failure, String missing) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such " + missing;
            case AccessDeniedException _ -> "permission is denied";
            case CharacterCodingException _ -> "it is not UTF-8 text";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }
}
