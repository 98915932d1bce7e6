/// Reads Parquet. Start at [ParquetSource]; [ChunkReader] follows one column through its pages.
///
/// - A batch never crosses the end of a page in any column, so it has one encoding and can point into the page.
/// - Nothing in a file is trusted: each length, offset and code is checked before it becomes an address.
/// - Every [Buffer] has slack after its end, so decoders move whole words and check bounds once for many values.
@NullMarked
package dev.ingot.formats.parquet;

import org.jspecify.annotations.NullMarked;
