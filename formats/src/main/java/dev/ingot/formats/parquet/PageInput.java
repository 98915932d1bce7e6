package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Fetches and decompresses pages for all the columns of one thread. It keeps the file that it last read open.
final class PageInput {
    private static final List<String> CODECS =
            List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "BROTLI", "LZ4", "ZSTD", "LZ4_RAW");
    private static final int UNCOMPRESSED = 0;
    private static final int SNAPPY = 1;
    private static final int ZSTD = 6;

    /// Enough for a header without long statistics.
    private static final int USUAL_HEADER_BYTES = 256;

    private static final int MAX_HEADER_BYTES = 16 << 20;

    /// A page, and where its stored bytes start.
    record Page(InputFile file, PageHeader header, long position) {
        long end() {
            return position + header.storedBytes();
        }
    }

    private final Buffer stored;
    private @Nullable InputFile openFile;
    private InputFile.@Nullable Ranges ranges;
    private @Nullable ZstdJavaDecompressor zstd;

    PageInput(Allocator allocator) {
        this.stored = new Buffer(allocator);
    }

    /// Reads the header at `position` of a page that must end by `limit`.
    Page locate(InputFile file, long position, long limit) {
        for (int attempt = USUAL_HEADER_BYTES; ; attempt *= 16) {
            byte[] bytes = new byte[(int) Math.min(attempt, limit - position)];
            read(file, position, ByteBuffer.wrap(bytes));
            ThriftReader in = new ThriftReader(bytes);
            try {
                Page page = new Page(file, PageHeader.read(in), position + in.position());
                if (page.end() > limit) {
                    throw FileErrors.damaged("a page runs past the end of its column chunk");
                }
                return page;
            } catch (QueryException failure) {
                if (!in.exhausted() || bytes.length < attempt || attempt >= MAX_HEADER_BYTES) {
                    throw failure;
                }
            }
        }
    }

    /// The address in `target` of the page's [PageHeader#bytes()] bytes.
    long load(Page page, int codec, Buffer target) {
        PageHeader header = page.header();
        int levelBytes = header.repetitionBytes() + header.definitionBytes();
        if (codec == UNCOMPRESSED || !header.compressed() || header.storedBytes() == levelBytes) {
            requireSize(header.storedBytes(), header.bytes());
            return fetch(page, target);
        }
        if (codec != SNAPPY && codec != ZSTD) {
            throw QueryException.unsupported("the codec " + (codec < CODECS.size() ? CODECS.get(codec) : codec));
        }
        if (codec == SNAPPY && header.bytes() / Snappy.MAX_RATIO > header.storedBytes()) {
            throw FileErrors.damaged("a page claims more bytes than it can hold");
        }
        long from = fetch(page, stored);
        long to = target.reserve(header.bytes());
        Memory.copy(from, to, levelBytes);
        int storedBytes = header.storedBytes() - levelBytes;
        int bytes = header.bytes() - levelBytes;
        if (codec == SNAPPY) {
            Snappy.decompress(from + levelBytes, storedBytes, to + levelBytes, bytes);
        } else {
            requireSize(decompressZstd(from + levelBytes, storedBytes, to + levelBytes, bytes), bytes);
        }
        return to;
    }

    void close() {
        InputFile.Ranges open = ranges;
        ranges = null;
        if (open != null) {
            try {
                open.close();
            } catch (IOException failure) {
                throw FileErrors.at(Objects.requireNonNull(openFile).name(), FileErrors.of(failure));
            }
        }
    }

    private long fetch(Page page, Buffer target) {
        int bytes = page.header().storedBytes();
        long address = target.reserve(bytes);
        ByteBuffer buffer = Memory.segment(address, bytes).asByteBuffer();
        read(page.file(), page.position(), buffer);
        OptionalInt checksum = page.header().checksum();
        if (checksum.isPresent()) {
            CRC32 crc = new CRC32();
            crc.update(buffer.flip());
            if ((int) crc.getValue() != checksum.getAsInt()) {
                throw FileErrors.damaged("a page does not match its checksum");
            }
        }
        return address;
    }

    private int decompressZstd(long from, int storedBytes, long to, int bytes) {
        if (zstd == null) {
            zstd = new ZstdJavaDecompressor();
        }
        try {
            return zstd.decompress(Memory.segment(from, storedBytes), Memory.segment(to, bytes));
        } catch (RuntimeException malformed) {
            // Damage also shows as an index outside one of the decompressor's tables.
            throw new QueryException(SqlState.UNREADABLE_FILE, "a page is not valid ZSTD", malformed);
        }
    }

    private static void requireSize(int found, int claimed) {
        if (found != claimed) {
            throw FileErrors.damaged("a page has " + found + " bytes where its header says " + claimed);
        }
    }

    private void read(InputFile file, long position, ByteBuffer target) {
        try {
            if (ranges == null || !file.equals(openFile)) {
                close();
                ranges = file.open();
                openFile = file;
            }
            ranges.read(position, target);
        } catch (IOException failure) {
            throw FileErrors.of(failure);
        }
    }
}
