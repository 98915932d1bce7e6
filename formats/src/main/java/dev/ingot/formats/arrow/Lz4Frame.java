package dev.ingot.formats.arrow;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Decompresses an LZ4 frame, as Feather files have by default. Its blocks refer back into those before them, which
/// the block codec that Parquet uses cannot do. The segments check every access.
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int HAS_DICTIONARY = 1;
    private static final int HAS_SIZE = 8;
    private static final int HAS_BLOCK_CHECKSUMS = 16;
    private static final int SHORTEST_MATCH = 4;
    private static final int LONG_COUNT = 15;

    private final MemorySegment input;
    private final MemorySegment output;
    private long read;
    private long written;

    private Lz4Frame(MemorySegment input, MemorySegment output) {
        this.input = input;
        this.output = output;
    }

    /// Gives the number of bytes written.
    static long decompress(MemorySegment input, MemorySegment output) {
        return new Lz4Frame(input, output).frame();
    }

    private long frame() {
        Messages.require(nextInt() == MAGIC, "a buffer is not an LZ4 frame");
        int flags = nextByte();
        Messages.require((flags & HAS_DICTIONARY) == 0, "an LZ4 frame needs a dictionary");
        // The largest block's size, the content's, and the header's checksum.
        read += 2 + ((flags & HAS_SIZE) == 0 ? 0 : Long.BYTES);
        for (int block = nextInt(); block != 0; block = nextInt()) {
            if (block < 0) {
                copyLiterals(block & Integer.MAX_VALUE);
            } else {
                block(read + block);
            }
            read += (flags & HAS_BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES;
        }
        return written;
    }

    private void block(long end) {
        while (true) {
            int token = nextByte();
            copyLiterals(count(token >>> 4));
            if (read >= end) {
                return;
            }
            long from = written - (nextByte() | nextByte() << Byte.SIZE);
            Messages.require(from < written, "an LZ4 match has no distance");
            // A match may overlap itself, and then each copy doubles what the next can take.
            for (long left = count(token & LONG_COUNT) + SHORTEST_MATCH; left > 0; ) {
                long bytes = Math.min(left, written - from);
                MemorySegment.copy(output, from, output, written, bytes);
                written += bytes;
                left -= bytes;
            }
        }
    }

    private void copyLiterals(long bytes) {
        MemorySegment.copy(input, read, output, written, bytes);
        read += bytes;
        written += bytes;
    }

    private long count(int first) {
        long count = first;
        for (int more = first == LONG_COUNT ? 0xFF : 0; more == 0xFF; count += more) {
            more = nextByte();
        }
        return count;
    }

    private int nextByte() {
        return Byte.toUnsignedInt(input.get(ValueLayout.JAVA_BYTE, read++));
    }

    private int nextInt() {
        read += Integer.BYTES;
        return input.get(ValueLayout.JAVA_INT_UNALIGNED, read - Integer.BYTES);
    }
}
