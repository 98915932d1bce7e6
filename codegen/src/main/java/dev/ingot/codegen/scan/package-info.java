/// The sources of pipelines: columnar tables, and the rows that joins and aggregates leave behind.
@NullMarked
package dev.ingot.codegen.scan;

import org.jspecify.annotations.NullMarked;
