/// How generated code lays values out in the rows of joins and aggregates. Start at [RowFormat].
@NullMarked
package dev.ingot.codegen.layout;

import org.jspecify.annotations.NullMarked;
