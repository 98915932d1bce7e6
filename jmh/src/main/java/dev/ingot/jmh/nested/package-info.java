/// Times queries over arrays and structs.
@NullMarked
package dev.ingot.jmh.nested;

import org.jspecify.annotations.NullMarked;
