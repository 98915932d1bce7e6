package dev.ingot.runtime.table;

import dev.ingot.runtime.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/// One column of one row group, encoded before the encoding of the whole column is known.
///
/// @param interner what the vector's integers are codes of, if it holds strings that way
record Piece(int rows, ColumnVector vector, @Nullable Interner interner) {}
