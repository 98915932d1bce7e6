package dev.ingot.formats.parquet;

/// A run of bytes in a file.
record Extent(long start, long bytes) {
    static final Extent NONE = new Extent(0, 0);

    long end() {
        return start + bytes;
    }
}
