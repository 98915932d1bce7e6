package dev.ingot.runtime.kernel;

import dev.ingot.runtime.vector.Strings;

/// Finds a run of bytes in a longer one.
public final class SearchKernel {
    /// The places that are tried at once. A text is searched most quickly if it is this much longer than the needle.
    public static final int STEP = Math.max(Simd.BITS / Byte.SIZE, Long.BYTES);

    private SearchKernel() {}

    /// As [Strings#indexOf], which is its portable twin.
    public static int indexOf(long text, int textLength, long needle, int needleLength, byte ignored) {
        return Simd.ENABLED && needleLength > 0 && textLength - needleLength >= STEP
                ? VectorSearch.indexOf(text, textLength, needle, needleLength, ignored)
                : Strings.indexOf(text, textLength, needle, needleLength, ignored);
    }
}
