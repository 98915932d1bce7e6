/// Benchmarks of the kernels alone and of filtered scans, in nanoseconds a row, at each vector width.
@NullMarked
package dev.ingot.jmh.kernel;

import org.jspecify.annotations.NullMarked;
