/// What the planner knows of the tables, views and files that a query can name. Start at [Catalog].
@NullMarked
package dev.ingot.planner.catalog;

import org.jspecify.annotations.NullMarked;
