/// Reads and writes Arrow IPC files and streams.
///
/// Start at [ArrowFileSource] and [ArrowWriters]. [Messages] checks every length and offset of the framing, and
/// [dev.ingot.runtime.arrow.ArrowSource] those within the buffers. Bodies move by address, so no JVM flag is needed.
@NullMarked
package dev.ingot.formats.arrow;

import org.jspecify.annotations.NullMarked;
