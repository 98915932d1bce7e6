package dev.ingot.formats.text;

/// Whole records of a file: the bytes from `start` up to `end`, which hold `rows` rows.
public record Chunk(long start, long end, int rows) {}
