/// File formats, as tables to read and as sinks to write. [FileFormat] lists them.
@NullMarked
package dev.ingot.formats;

import org.jspecify.annotations.NullMarked;
