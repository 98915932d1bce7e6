/// Times every operator and function on each type, beside DuckDB, and ranks them.
///
/// Start at [Sweep]. [Cases] says what is timed, and [Sample] on what.
@NullMarked
package dev.ingot.jmh.sweep;

import org.jspecify.annotations.NullMarked;
