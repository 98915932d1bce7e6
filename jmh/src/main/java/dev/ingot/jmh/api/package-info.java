/// What an embedding program pays to get rows in and out, and to call its own code. Start at [ApiComparison].
@NullMarked
package dev.ingot.jmh.api;

import org.jspecify.annotations.NullMarked;
