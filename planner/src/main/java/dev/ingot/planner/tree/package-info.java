/// What expressions, logical plans and physical plans share: being immutable trees.
@NullMarked
package dev.ingot.planner.tree;

import org.jspecify.annotations.NullMarked;
