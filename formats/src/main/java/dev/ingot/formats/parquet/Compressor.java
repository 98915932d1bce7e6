package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Memory;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import java.util.Locale;

/// Compresses pages for one thread.
interface Compressor {
    void compress(long from, int bytes, OutputBuffer out);

    /// The codec that a user's option names.
    static Codec named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> Codec.UNCOMPRESSED;
            case "snappy" -> Codec.SNAPPY;
            case "gzip" -> Codec.GZIP;
            case "zstd" -> Codec.ZSTD;
            case "lz4", "lz4_raw" -> Codec.LZ4_RAW;
            default ->
                throw QueryException.unsupported("the compression " + name + " for Parquet")
                        .withHint("choose snappy, zstd, gzip, lz4 or none");
        };
    }

    static Compressor of(Codec codec) {
        return switch (codec) {
            case UNCOMPRESSED -> (from, bytes, out) -> out.write(from, bytes);
            case SNAPPY -> using(new SnappyJavaCompressor());
            case ZSTD -> using(new ZstdJavaCompressor());
            case LZ4_RAW -> using(new Lz4JavaCompressor());
            case GZIP -> (from, bytes, out) -> out.writeGzipped(from, bytes);
            case LZ4 -> throw new IllegalArgumentException("Hadoop's LZ4 is only read");
        };
    }

    private static Compressor using(io.airlift.compress.v3.Compressor library) {
        return (from, bytes, out) -> {
            int most = library.maxCompressedLength(bytes);
            long target = out.reserve(most);
            out.advanceTo(target + library.compress(Memory.segment(from, bytes), Memory.segment(target, most)));
        };
    }
}
