/// Tables and charts that can go into the docs as they are. Start at [MarkdownTable].
@NullMarked
package dev.ingot.jmh.report;

import org.jspecify.annotations.NullMarked;
