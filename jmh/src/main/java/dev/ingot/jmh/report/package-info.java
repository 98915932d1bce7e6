/// Tables and charts that can go into the docs as they are.
@NullMarked
package dev.ingot.jmh.report;

import org.jspecify.annotations.NullMarked;
