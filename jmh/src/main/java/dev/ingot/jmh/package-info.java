/// The benchmarks. [Benchmarks] lists the commands, and `docs/benchmarks.md` gives the method of each.
@NullMarked
package dev.ingot.jmh;

import org.jspecify.annotations.NullMarked;
