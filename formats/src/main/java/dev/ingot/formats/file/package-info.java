/// What all formats share: finding files, making one table of many, and writing batches in order. Start at
/// [FileTable], or at [OrderedSink].
///
/// - A format gives one `TableSource` for each file, and knows nothing of folders, partitions or the other files.
/// - Every file that a query may need has its scan made at once, so a scan opens and allocates nothing until it is
///   read. It is closed, with its allocator, as soon as its last morsel is done.
@NullMarked
package dev.ingot.formats.file;

import org.jspecify.annotations.NullMarked;
