/// What a piece of SQL text asks for. Start at [Statement].
@NullMarked
package dev.ingot.planner.statement;

import org.jspecify.annotations.NullMarked;
