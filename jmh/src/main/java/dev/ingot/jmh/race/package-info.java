/// Times SQL on several engines, or on one under several settings, and compares the answers. Start at [Race], which
/// holds the method. Nothing here knows a particular workload.
@NullMarked
package dev.ingot.jmh.race;

import org.jspecify.annotations.NullMarked;
