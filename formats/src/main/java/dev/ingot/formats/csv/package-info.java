/// Reads and writes CSV and TSV.
///
/// Start at [CsvFiles]. [Sniffer] works out a file's [Layout] from its first lines, and [CsvIndex] finds the fields of
/// a chunk, for the survey and again for the scan. [CsvEncoder] writes.
@NullMarked
package dev.ingot.formats.csv;

import org.jspecify.annotations.NullMarked;
