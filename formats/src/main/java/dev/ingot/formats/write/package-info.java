/// Writes a query's rows to files.
///
/// Start at [Copy]. A [Destination] gives the output its name once it is whole. [PartitionedSink] deals rows out to
/// `key=value` folders.
///
/// - Until [Copy#commit], nothing that was at the path is touched.
@NullMarked
package dev.ingot.formats.write;

import org.jspecify.annotations.NullMarked;
