/// The operators that rows stream through, each of which adds steps to a pipeline, and the sink for columnar output.
@NullMarked
package dev.ingot.codegen.operator;

import org.jspecify.annotations.NullMarked;
