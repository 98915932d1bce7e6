package dev.ingot.formats.file;

import dev.ingot.runtime.source.InputFile;
import java.util.List;

/// A file that a path stands for.
///
/// @param folders the names of the folders that lead to it, from below the path's last part that has no wildcard
public record ListedFile(InputFile file, List<String> folders) {}
