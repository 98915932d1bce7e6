/// Grouping and aggregation. Start at [Aggregation].
///
/// A group is a row whose states all start as zero bytes. States lie in the row and point at nothing but strings that
/// last, so groups are merged, moved or written out as plain bytes.
@NullMarked
package dev.ingot.codegen.aggregate;

import org.jspecify.annotations.NullMarked;
