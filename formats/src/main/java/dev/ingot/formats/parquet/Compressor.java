package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Memory;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/// Compresses pages for one thread.
interface Compressor {
    void compress(long from, int bytes, Output out);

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
            case UNCOMPRESSED -> (from, bytes, out) -> out.append(from, bytes);
            case SNAPPY -> using(new SnappyJavaCompressor());
            case ZSTD -> using(new ZstdJavaCompressor());
            case LZ4_RAW -> using(new Lz4JavaCompressor());
            case GZIP -> Compressor::gzip;
            case LZ4 -> throw new IllegalArgumentException("Hadoop's LZ4 is only read");
        };
    }

    private static Compressor using(io.airlift.compress.v3.Compressor library) {
        return (from, bytes, out) -> {
            int most = library.maxCompressedLength(bytes);
            long target = out.room(most);
            out.endAt(target + library.compress(Memory.segment(from, bytes), Memory.segment(target, most)));
        };
    }

    private static void gzip(long from, int bytes, Output out) {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(stored, 16 << 10)) {
            gzip.write(Memory.getBytes(from, bytes));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        Memory.putBytes(out.extend(stored.size()), stored.toByteArray(), 0, stored.size());
    }
}
