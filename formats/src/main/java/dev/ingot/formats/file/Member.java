package dev.ingot.formats.file;

import dev.ingot.runtime.source.TableSource;
import java.util.List;

/// One file of a table.
///
/// @param origins one for each column of the table
record Member(String name, TableSource source, List<Origin> origins) {}
