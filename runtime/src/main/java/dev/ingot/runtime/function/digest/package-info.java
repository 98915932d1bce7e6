/// Hashes whose values users see and keep, so they never change. The engine's own tables use others.
@NullMarked
package dev.ingot.runtime.function.digest;

import org.jspecify.annotations.NullMarked;
