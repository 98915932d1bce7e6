/// Reads and writes JSON Lines and JSON arrays of objects.
///
/// Start at [JsonFiles]. The survey builds a [Shape] of all the values; [JsonRows] then reads the wanted ones in place
/// with a [FileCursor]. [JsonWriters] writes.
@NullMarked
package dev.ingot.formats.json;

import org.jspecify.annotations.NullMarked;
