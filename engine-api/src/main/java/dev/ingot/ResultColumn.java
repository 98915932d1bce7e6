package dev.ingot;

/// A column of a [QueryResult].
///
/// @param type as SQL spells it, such as `DECIMAL(12,2)`
public record ResultColumn(String name, String type) {}
