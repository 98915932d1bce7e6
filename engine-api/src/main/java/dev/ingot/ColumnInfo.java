package dev.ingot;

import java.util.Optional;
import java.util.OptionalInt;

/// A column of a table or view.
///
/// @param type as SQL spells it, such as `DECIMAL(12,2)`
/// @param nullable false if it was declared NOT NULL
/// @param maxLength the `n` of a string that was declared as CHAR(n) or VARCHAR(n)
public record ColumnInfo(String name, String type, boolean nullable, OptionalInt maxLength, Optional<String> comment) {}
