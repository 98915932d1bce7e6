/// Window functions. Start at [WindowStage].
///
/// The rows are sorted and kept whole. Nothing else is kept for each row: the functions are computed a batch at a time
/// at the head of the pipeline that reads them, by precompiled code that leaves one word for each call and row.
@NullMarked
package dev.ingot.codegen.window;

import org.jspecify.annotations.NullMarked;
