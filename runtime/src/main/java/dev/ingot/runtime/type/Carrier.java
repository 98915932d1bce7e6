package dev.ingot.runtime.type;

/// The Java primitives that carry one SQL value through compiled code, so that no value lives on the heap.
public enum Carrier {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    /// A 128-bit integer as `long low, long high`.
    WIDE,
    /// A run of bytes as `long address, int length`: a string, or a packed array, struct or map.
    BYTES;

    /// Whether values are integers of at most 64 bits, ordered and compared as such. Booleans count as 0 and 1.
    public boolean isInteger() {
        return this == BOOLEAN || this == INT || this == LONG;
    }
}
