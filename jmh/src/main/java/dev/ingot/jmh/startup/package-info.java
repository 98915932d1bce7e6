/// The time from starting a process to the answer of `SELECT 1`. Start at [StartupComparison].
@NullMarked
package dev.ingot.jmh.startup;

import org.jspecify.annotations.NullMarked;
