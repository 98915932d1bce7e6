/// Times reading and writing files beside DuckDB. Start at [FileComparison].
@NullMarked
package dev.ingot.jmh.files;

import org.jspecify.annotations.NullMarked;
