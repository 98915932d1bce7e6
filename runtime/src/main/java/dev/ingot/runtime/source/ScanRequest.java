package dev.ingot.runtime.source;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.ScanFilter;
import java.util.List;

/// What one scan needs of a source.
///
/// @param columns the source's columns that may be asked for; from here on a column is an index into this list
/// @param filters will be applied to every batch; the source may use them to leave out runs of rows, and need not
public record ScanRequest(List<Integer> columns, List<ScanFilter> filters, QueryResources resources) {}
