/// The one exception that a query fails with, [QueryException], and its SQLSTATE codes.
@NullMarked
package dev.ingot.runtime.error;

import org.jspecify.annotations.NullMarked;
