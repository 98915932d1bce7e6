package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;

/// The SIMD twin of [Strings#indexOf]. It compares a needle's first, middle and last bytes at a whole vector of places.
final class VectorSearch {
    private VectorSearch() {}

    /// The needle is not empty, and fits the text in at least as many places as a vector has lanes.
    static int indexOf(long text, int textLength, long needle, int needleLength, byte ignored) {
        int middle = needleLength >>> 1;
        int last = needleLength - 1;
        byte firstByte = Memory.getByte(needle);
        byte middleByte = Memory.getByte(needle + middle);
        byte lastByte = Memory.getByte(needle + last);
        int lastStep = textLength - last - Vectors.BYTE_LANES;
        for (long step = 0; step < lastStep + Vectors.BYTE_LANES; step += Vectors.BYTE_LANES) {
            // The final vector overlaps the one before rather than pass the end.
            long at = text + Math.min(step, lastStep);
            long candidates = Vectors.bytes(at)
                    .or(ignored)
                    .eq(firstByte)
                    .and(Vectors.bytes(at + middle).or(ignored).eq(middleByte))
                    .and(Vectors.bytes(at + last).or(ignored).eq(lastByte))
                    .toLong();
            for (; candidates != 0; candidates &= candidates - 1) {
                long start = at + Long.numberOfTrailingZeros(candidates);
                if (Strings.isAt(start, needle, needleLength, ignored)) {
                    return (int) (start - text);
                }
            }
        }
        return -1;
    }
}
