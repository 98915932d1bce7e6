/// What a query reads from. Start at [TableSource], which loaded tables, files and a caller's vectors all implement.
@NullMarked
package dev.ingot.runtime.source;

import org.jspecify.annotations.NullMarked;
