package dev.ingot.planner.catalog;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.util.Map;
import java.util.Optional;

/// A file, folder or glob to read as a table.
///
/// @param format in lower case, such as `parquet`; empty when the path's extension is to tell
/// @param options the reader's options, with keys in lower case
public record FileLocation(String path, Optional<String> format, Map<String, String> options, FileSystem fileSystem) {
    /// A location as SQL text gives it.
    public FileLocation(String path, Optional<String> format, Map<String, String> options) {
        this(path, format, options, FileSystems.getDefault());
    }
}
