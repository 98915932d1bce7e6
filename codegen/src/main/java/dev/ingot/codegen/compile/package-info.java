/// From Java source to a loaded class. Start at [CompiledClass]; Janino is behind [JavaCompiler].
@NullMarked
package dev.ingot.codegen.compile;

import org.jspecify.annotations.NullMarked;
