package dev.ingot.runtime.function.digest;

import dev.ingot.runtime.memory.Memory;

/// Spark's two hashes of primitives and bytes. Each takes the hash so far as its seed.
///
/// They are written out here because Spark's Murmur3 mixes the last bytes of a string one by one, as no library does,
/// and because libraries take neither an address nor a seed without making an object.
public enum HashAlgorithm {
    MURMUR3 {
        @Override
        long ofInt(int value, long seed) {
            return finish(mix((int) seed, value), Integer.BYTES);
        }

        @Override
        public long ofLong(long value, long seed) {
            return finish(mix(mix((int) seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
        }

        @Override
        long ofBytes(long bytes, int length, long seed) {
            int hash = (int) seed;
            int at = 0;
            for (; length - at >= Integer.BYTES; at += Integer.BYTES) {
                hash = mix(hash, Memory.getInt(bytes + at));
            }
            for (; at < length; at++) {
                hash = mix(hash, Memory.getByte(bytes + at));
            }
            return finish(hash, length);
        }

        private static int mix(int hash, int word) {
            return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13) * 5
                    + 0xE6546B64;
        }

        private static int finish(int state, int length) {
            int hash = state ^ length;
            hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
            hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
            return hash ^ (hash >>> 16);
        }
    },

    XXHASH64 {
        private static final long PRIME_1 = 0x9E3779B185EBCA87L;
        private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
        private static final long PRIME_3 = 0x165667B19E3779F9L;
        private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
        private static final long PRIME_5 = 0x27D4EB2F165667C5L;
        private static final int STRIPE = 4 * Long.BYTES;

        @Override
        long ofInt(int value, long seed) {
            return finish(mixInt(seed + PRIME_5 + Integer.BYTES, value));
        }

        @Override
        public long ofLong(long value, long seed) {
            return finish(mixLong(seed + PRIME_5 + Long.BYTES, value));
        }

        @Override
        long ofBytes(long bytes, int length, long seed) {
            int striped = length & -STRIPE;
            long hash = (striped == 0 ? seed + PRIME_5 : stripes(bytes, striped, seed)) + length;
            // The length's bits say what is left. Loops this short would spend more on starting than on mixing.
            long at = bytes + striped;
            if ((length & 16) != 0) {
                hash = mixLong(mixLong(hash, Memory.getLong(at)), Memory.getLong(at + 8));
            }
            if ((length & 8) != 0) {
                hash = mixLong(hash, Memory.getLong(at + (length & 16)));
            }
            if ((length & 4) != 0) {
                hash = mixInt(hash, Memory.getInt(at + (length & 24)));
            }
            if ((length & 2) != 0) {
                hash = mixByte(mixByte(hash, at + (length & 28)), at + (length & 28) + 1);
            }
            return finish((length & 1) != 0 ? mixByte(hash, bytes + length - 1) : hash);
        }

        private static long stripes(long bytes, int length, long seed) {
            long first = seed + PRIME_1 + PRIME_2;
            long second = seed + PRIME_2;
            long third = seed;
            long fourth = seed - PRIME_1;
            for (long at = bytes; at != bytes + length; at += STRIPE) {
                first = round(first, Memory.getLong(at));
                second = round(second, Memory.getLong(at + 8));
                third = round(third, Memory.getLong(at + 16));
                fourth = round(fourth, Memory.getLong(at + 24));
            }
            long hash = Long.rotateLeft(first, 1)
                    + Long.rotateLeft(second, 7)
                    + Long.rotateLeft(third, 12)
                    + Long.rotateLeft(fourth, 18);
            return merge(merge(merge(merge(hash, first), second), third), fourth);
        }

        private static long round(long lane, long word) {
            return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
        }

        private static long merge(long hash, long lane) {
            return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
        }

        private static long mixLong(long hash, long word) {
            return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
        }

        private static long mixInt(long hash, int word) {
            return Long.rotateLeft(hash ^ (Integer.toUnsignedLong(word) * PRIME_1), 23) * PRIME_2 + PRIME_3;
        }

        private static long mixByte(long hash, long address) {
            return Long.rotateLeft(hash ^ (Byte.toUnsignedLong(Memory.getByte(address)) * PRIME_5), 11) * PRIME_1;
        }

        private static long finish(long state) {
            long hash = (state ^ (state >>> 33)) * PRIME_2;
            hash = (hash ^ (hash >>> 29)) * PRIME_3;
            return hash ^ (hash >>> 32);
        }
    };

    abstract long ofInt(int value, long seed);

    public abstract long ofLong(long value, long seed);

    abstract long ofBytes(long bytes, int length, long seed);
}
