/// The command line. Start at [Main].
///
/// It uses only the public API. Results go to standard output, and everything else to standard error.
@NullMarked
package dev.ingot.cli;

import org.jspecify.annotations.NullMarked;
