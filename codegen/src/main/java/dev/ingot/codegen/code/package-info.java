/// A typed builder for Java classes. Start at [ClassBuilder]; expressions are [Code] and statements go in a [Block].
///
/// - Only [SourcePrinter] writes text, and it has no way to write a string: names come from the builder's callers'
///   fixed hints, and data comes in through parameters.
/// - Methods take and return nothing, and control flow never jumps, so [MethodSplitter] can move any run of
///   statements into a method of its own.
@NullMarked
package dev.ingot.codegen.code;

import org.jspecify.annotations.NullMarked;
