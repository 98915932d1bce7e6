package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Fetches and decompresses pages for all the columns of one thread. It opens the file when it is first read.
final class PageInput {
    /// Enough for a header without long statistics.
    private static final int USUAL_HEADER_BYTES = 256;

    private static final int MAX_METADATA_BYTES = 16 << 20;

    /// A page, and where its stored bytes start.
    record Page(PageHeader header, long position) {
        long end() {
            return position + header.storedBytes();
        }
    }

    private final InputFile file;
    private final Cancellation cancellation;
    private final Buffer stored;
    private final Decompressor decompressor = new Decompressor();
    private InputFile.@Nullable Ranges ranges;

    PageInput(InputFile file, Allocator allocator, Cancellation cancellation) {
        this.file = file;
        this.cancellation = cancellation;
        this.stored = new Buffer(allocator);
    }

    Cancellation cancellation() {
        return cancellation;
    }

    void requireInFile(Extent extent, String what) {
        if (extent.start() < 0 || extent.bytes() < 0 || extent.bytes() > file.length() - extent.start()) {
            throw FileErrors.damaged(what + " lies outside the file");
        }
    }

    ThriftReader index(Extent extent) {
        requireInFile(extent, "the page index");
        ThriftReader.expect(extent.bytes() <= MAX_METADATA_BYTES);
        return metadata(extent.start(), (int) extent.bytes());
    }

    /// Reads the header at `position` of a page that must end by `limit`.
    Page locate(long position, long limit) {
        for (int attempt = USUAL_HEADER_BYTES; ; attempt *= 16) {
            ThriftReader in = metadata(position, (int) Math.min(attempt, limit - position));
            try {
                Page page = new Page(PageHeader.read(in), position + in.position());
                if (page.end() > limit) {
                    throw FileErrors.damaged("a page runs past the end of its column chunk");
                }
                return page;
            } catch (QueryException failure) {
                if (!in.exhausted() || limit - position <= attempt || attempt >= MAX_METADATA_BYTES) {
                    throw failure;
                }
            }
        }
    }

    /// The address in `target` of the page's [PageHeader#bytes()] bytes.
    long load(Page page, Codec codec, Buffer target) {
        PageHeader header = page.header();
        int levelBytes = header.repetitionBytes() + header.definitionBytes();
        if (codec == Codec.UNCOMPRESSED || !header.compressed() || header.storedBytes() == levelBytes) {
            Decompressor.requireSize(header.storedBytes(), header.bytes());
            return fetch(page, target);
        }
        if (header.bytes() / codec.maxRatio > header.storedBytes()) {
            throw FileErrors.damaged("a page claims more bytes than it can hold");
        }
        long from = fetch(page, stored);
        long to = target.reserve(header.bytes());
        Memory.copy(from, to, levelBytes);
        decompressor.decompress(
                codec,
                from + levelBytes,
                header.storedBytes() - levelBytes,
                to + levelBytes,
                header.bytes() - levelBytes);
        return to;
    }

    static int checksum(long address, int bytes) {
        CRC32 crc = new CRC32();
        crc.update(Memory.segment(address, bytes).asByteBuffer());
        return (int) crc.getValue();
    }

    void close() {
        InputFile.Ranges open = ranges;
        ranges = null;
        if (open != null) {
            try {
                open.close();
            } catch (IOException failure) {
                throw FileErrors.at(file.name(), FileErrors.of(failure));
            }
        }
    }

    private ThriftReader metadata(long position, int length) {
        byte[] bytes = new byte[length];
        read(position, ByteBuffer.wrap(bytes));
        return new ThriftReader(bytes);
    }

    private long fetch(Page page, Buffer target) {
        int bytes = page.header().storedBytes();
        long address = target.reserve(bytes);
        read(page.position(), Memory.segment(address, bytes).asByteBuffer());
        OptionalInt checksum = page.header().checksum();
        if (checksum.isPresent() && checksum(address, bytes) != checksum.getAsInt()) {
            throw FileErrors.damaged("a page does not match its checksum");
        }
        return address;
    }

    private void read(long position, ByteBuffer target) {
        try {
            if (ranges == null) {
                ranges = file.open();
            }
            ranges.read(position, target);
        } catch (IOException failure) {
            throw FileErrors.of(failure);
        }
    }
}
