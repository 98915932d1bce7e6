/// JSON held in strings: paths and keys ([JsonQueries]), and conversion to and from typed values ([JsonConversions]).
/// Both read through a [JsonDocument]. [JsonCursor] and [JsonEncoder] also read and write JSON files.
@NullMarked
package dev.ingot.runtime.function.json;

import org.jspecify.annotations.NullMarked;
