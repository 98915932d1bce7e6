package dev.ingot.formats.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/// How the text of one column is read.
///
/// @param doubt why the column cannot be read without an option; it is raised only if a query needs the column
public record Reading(
        DataType type,
        byte decimalMark,
        boolean dayFirst,
        DatePatterns patterns,
        @Nullable QueryException doubt) {}
