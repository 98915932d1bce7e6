/// JSON text to SQL values and back, by Spark's rules, on Jackson's streaming parser and generator.
///
/// [JsonDecoder] and [JsonEncoder] convert by a type; [JsonQueries] picks parts out without one.
@NullMarked
package dev.ingot.runtime.function.json;

import org.jspecify.annotations.NullMarked;
