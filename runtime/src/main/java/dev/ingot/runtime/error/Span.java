package dev.ingot.runtime.error;

/// A stretch of SQL text, as offsets in code points; `end` is exclusive.
public record Span(int start, int end) {}
