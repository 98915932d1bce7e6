/// What CSV and JSON share: cutting a text file into chunks, working out types from text, and reading and printing
/// values.
///
/// Start at [Surveyor]. A file is read twice. The *survey* checks all of it in parallel, settles the types and leaves
/// the [Chunk]s; a scan then takes a chunk as a morsel.
///
/// - A scan trusts nothing that the survey found, since the file may have changed in between.
/// - Text is always followed by padding, so a parser may load a whole word or block at any of its bytes.
@NullMarked
package dev.ingot.formats.text;

import org.jspecify.annotations.NullMarked;
