package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;
import java.util.Arrays;

/// How pages are compressed.
enum Codec {
    UNCOMPRESSED(0, 1),
    SNAPPY(1, Snappy.MAX_RATIO),
    GZIP(2, 1032),
    /// Hadoop's frames of LZ4 blocks, or from some writers one bare block.
    LZ4(5, 255),
    ZSTD(6, 32_768),
    LZ4_RAW(7, 255);

    final int number;

    /// The most bytes that one stored byte can stand for.
    final int maxRatio;

    Codec(int number, int maxRatio) {
        this.number = number;
        this.maxRatio = maxRatio;
    }

    static boolean isKnown(int number) {
        return Arrays.stream(values()).anyMatch(codec -> codec.number == number);
    }

    static Codec of(int number) {
        for (Codec codec : values()) {
            if (codec.number == number) {
                return codec;
            }
        }
        throw QueryException.unsupported("the codec " + (number == 3 ? "LZO" : number == 4 ? "BROTLI" : number));
    }
}
