/// What a finished stage leaves behind for later pipelines. Start at [Stage].
@NullMarked
package dev.ingot.codegen.stage;

import org.jspecify.annotations.NullMarked;
