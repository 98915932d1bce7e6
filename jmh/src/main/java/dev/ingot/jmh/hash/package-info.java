/// JMH suites for the hash tables, on one thread and without generated code.
@NullMarked
package dev.ingot.jmh.hash;

import org.jspecify.annotations.NullMarked;
