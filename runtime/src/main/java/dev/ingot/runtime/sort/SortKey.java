package dev.ingot.runtime.sort;

/// One column to order by.
public record SortKey(int column, boolean ascending, boolean nullsFirst) {}
