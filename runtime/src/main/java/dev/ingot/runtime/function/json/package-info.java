/// JSON held in strings: paths and keys ([JsonQueries]), and conversion to and from typed values ([JsonConversions]).
/// [JsonEncoder] also writes the values of JSON files.
@NullMarked
package dev.ingot.runtime.function.json;

import org.jspecify.annotations.NullMarked;
