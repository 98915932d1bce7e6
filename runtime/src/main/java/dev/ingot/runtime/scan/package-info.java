/// The start of every pipeline: a source's batches, filtered and in the formats that generated code expects.
/// Start at [FilteredScan].
@NullMarked
package dev.ingot.runtime.scan;

import org.jspecify.annotations.NullMarked;
