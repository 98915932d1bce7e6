/// Functions of strings, which work on UTF-8 bytes. Lengths and positions count code points, from 1.
@NullMarked
package dev.ingot.runtime.function.text;

import org.jspecify.annotations.NullMarked;
