package dev.ingot.planner.catalog;

import java.util.Map;
import java.util.Optional;

/// A file, folder or glob to read as a table.
///
/// @param format in lower case, such as `parquet`; empty when the path's extension is to tell
/// @param options the reader's options, with keys in lower case
public record FileLocation(String path, Optional<String> format, Map<String, String> options) {}
