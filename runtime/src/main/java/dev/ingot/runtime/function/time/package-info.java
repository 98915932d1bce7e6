/// Dates, timestamps and intervals, in the proleptic Gregorian calendar. [Civil] holds the calendar's arithmetic.
@NullMarked
package dev.ingot.runtime.function.time;

import org.jspecify.annotations.NullMarked;
