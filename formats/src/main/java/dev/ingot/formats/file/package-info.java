/// What all formats share: finding files, reading local ones, and naming them in errors. Start at [FileListing].
@NullMarked
package dev.ingot.formats.file;

import org.jspecify.annotations.NullMarked;
