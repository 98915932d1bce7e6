/// A generated class together with its parameters. Start at [Program].
@NullMarked
package dev.ingot.codegen.program;

import org.jspecify.annotations.NullMarked;
