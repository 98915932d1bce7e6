/// Reads and writes Parquet. Start at [ParquetSource] and [ChunkReader], which follows one column through its pages, or
/// at [ParquetSink]. [FileColumn] explains the levels that nested values are stored with.
///
/// - A batch never crosses the end of a page in a flat column, so it has one encoding and can point into the page.
/// - Nothing in a file is trusted: each length, offset, level and code is checked before it becomes an address.
/// - Every buffer has slack after its end, so codecs move whole words and check bounds once for many values.
@NullMarked
package dev.ingot.formats.parquet;

import org.jspecify.annotations.NullMarked;
