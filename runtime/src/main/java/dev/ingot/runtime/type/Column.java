package dev.ingot.runtime.type;

/// A named, typed column of a table or a result, or a field of a struct.
public record Column(String name, DataType type) {}
