package dev.ingot.runtime.kernel;

import dev.ingot.runtime.vector.Strings;

/// Finds a run of bytes in a longer one.
public final class SearchKernel {
    private SearchKernel() {}

    /// As [Strings#indexOf], which is its portable twin.
    public static int indexOf(long text, int textLength, long needle, int needleLength) {
        return Simd.ENABLED && needleLength > 0 && textLength - needleLength >= Simd.BITS / Byte.SIZE
                ? VectorSearch.indexOf(text, textLength, needle, needleLength)
                : Strings.indexOf(text, textLength, needle, needleLength);
    }
}
