package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Memory;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/// Decompresses pages for one thread. Input and output lie in [Buffer]s.
final class Decompressor {
    private static final int GZIP_STEP = 16 << 10;
    private static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;

    private @Nullable ZstdJavaDecompressor zstd;

    /// Fails unless the input gives exactly `bytes` bytes.
    void decompress(Codec codec, long from, int storedBytes, long to, int bytes) {
        long found;
        try {
            found = switch (codec) {
                case UNCOMPRESSED -> throw new IllegalArgumentException("there is nothing to decompress");
                case SNAPPY -> {
                    Snappy.decompress(from, storedBytes, to, bytes);
                    yield bytes;
                }
                case GZIP -> gzip(from, storedBytes, to, bytes);
                case LZ4 -> isFramedLz4(from, storedBytes, to, bytes) ? bytes : lz4(from, storedBytes, to, bytes);
                case LZ4_RAW -> lz4(from, storedBytes, to, bytes);
                case ZSTD -> zstd(from, storedBytes, to, bytes);
            };
        } catch (IOException malformed) {
            throw new QueryException(SqlState.UNREADABLE_FILE, "a page is not valid " + codec, malformed);
        }
        requireSize(found, bytes);
    }

    static void requireSize(long found, int claimed) {
        if (found != claimed) {
            throw FileErrors.damaged(
                    "a page has " + (found < claimed ? "fewer" : "more") + " bytes than its header says");
        }
    }

    private static long gzip(long from, int storedBytes, long to, int bytes) throws IOException {
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Memory.getBytes(from, storedBytes)), GZIP_STEP)) {
            byte[] step = new byte[GZIP_STEP];
            long done = 0;
            for (int count = in.read(step); count >= 0; count = in.read(step)) {
                if (done + count > bytes) {
                    return done + count;
                }
                Memory.putBytes(to + done, step, 0, count);
                done += count;
            }
            return done;
        }
    }

    /// Decompresses Hadoop's frames, if that is what the input is: each a big-endian size, and blocks that make it up,
    /// each behind its stored size.
    private static boolean isFramedLz4(long from, int storedBytes, long to, int bytes) {
        long in = 0;
        long out = 0;
        try {
            while (storedBytes - in >= FRAME_HEADER_BYTES) {
                long frameEnd = out + bigEndian(from + in);
                in += Integer.BYTES;
                do {
                    long block = bigEndian(from + in);
                    in += Integer.BYTES;
                    if (frameEnd > bytes || block > storedBytes - in) {
                        return false;
                    }
                    out += lz4(from + in, (int) block, to + out, (int) (frameEnd - out));
                    in += block;
                } while (out < frameEnd);
            }
        } catch (IOException notFrames) {
            return false;
        }
        return in == storedBytes && out == bytes;
    }

    private static long bigEndian(long address) {
        return Integer.toUnsignedLong(Integer.reverseBytes(Memory.getInt(address)));
    }

    private static int lz4(long from, int storedBytes, long to, int bytes) throws IOException {
        return run(new Lz4JavaDecompressor(), from, storedBytes, to, bytes);
    }

    private int zstd(long from, int storedBytes, long to, int bytes) throws IOException {
        if (zstd == null) {
            zstd = new ZstdJavaDecompressor();
        }
        return run(zstd, from, storedBytes, to, bytes);
    }

    private static int run(io.airlift.compress.v3.Decompressor library, long from, int storedBytes, long to, int bytes)
            throws IOException {
        MemorySegment input = Memory.segment(from, storedBytes);
        MemorySegment output = Memory.segment(to, bytes);
        int found;
        try {
            found = library.decompress(input, output);
        } catch (RuntimeException malformed) {
            // Damage also shows as an index outside one of the decompressor's tables.
            throw new IOException(malformed);
        }
        if (found < 0) {
            throw new IOException("the block holds more than its size");
        }
        return found;
    }
}
