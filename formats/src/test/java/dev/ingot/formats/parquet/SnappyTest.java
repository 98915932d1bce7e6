package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SnappyTest {
    private static byte[] decompress(byte[] stored, int bytes) {
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            long from = allocator.allocate(stored.length + Buffer.SLACK);
            long to = allocator.allocate(bytes + Buffer.SLACK);
            Memory.putBytes(from, stored, 0, stored.length);
            Snappy.decompress(from, stored.length, to, bytes);
            return Memory.getBytes(to, bytes);
        }
    }

    private static void writeLittleEndian(ByteArrayOutputStream out, int value, int bytes) {
        for (int i = 0; i < bytes; i++) {
            out.write(value >>> (8 * i));
        }
    }

    /// Elements in every form that the format allows, which no one compressor produces.
    private static byte[] elements(SplittableRandom random, byte[] plain) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(plain.length | 0x80);
        out.write(plain.length >>> 7);
        for (int at = 0, length; at < plain.length; at += length) {
            length = Math.min(plain.length - at, 1 + random.nextInt(1 << random.nextInt(7)));
            if (at == 0 || random.nextInt(3) == 0) {
                int lengthBytes = length > 60 || random.nextInt(8) == 0 ? 1 + random.nextInt(4) : 0;
                out.write((lengthBytes == 0 ? length - 1 : 59 + lengthBytes) << 2);
                writeLittleEndian(out, length - 1, lengthBytes);
                out.write(plain, at, length);
                continue;
            }
            int offset = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(13)));
            for (int i = at; i < at + length; i++) {
                plain[i] = plain[i - offset];
            }
            int kind = length >= 4 && length < 12 && offset < 2048 ? 1 : random.nextInt(8) == 0 ? 3 : 2;
            out.write(kind == 1 ? offset >>> 8 << 5 | (length - 4) << 2 | 1 : (length - 1) << 2 | kind);
            writeLittleEndian(out, offset, 1 << (kind - 1));
        }
        return out.toByteArray();
    }

    @Test
    void decodesEveryKindOfElementAndSurvivesDamage() {
        SplittableRandom random = new SplittableRandom(3);
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            byte[] plain = new byte[random.nextInt(1 << random.nextInt(14))];
            random.nextBytes(plain);
            byte[] stored = elements(random, plain);
            assertThat(decompress(stored, plain.length)).isEqualTo(plain);
            stored[random.nextInt(stored.length)] = (byte) random.nextInt();
            try {
                decompress(stored, plain.length);
            } catch (QueryException damaged) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(300);
    }

    @Test
    void decodesWhatAnotherLibraryCompresses() {
        SplittableRandom random = new SplittableRandom(4);
        byte[] plain = new byte[300_000];
        for (int i = 0; i < plain.length; i++) {
            plain[i] = (byte) (i % 8 < i / 30_000 ? random.nextInt() : 0);
        }
        SnappyJavaCompressor compressor = new SnappyJavaCompressor();
        byte[] stored = new byte[compressor.maxCompressedLength(plain.length)];
        int length = compressor.compress(plain, 0, plain.length, stored, 0, stored.length);
        assertThat(decompress(Arrays.copyOf(stored, length), plain.length)).isEqualTo(plain);
    }
}
