package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.parquet.PageInput.Page;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Follows one column through the pages of a chunk.
/// Seeking reads only headers: a page or the dictionary is fetched when the first of its rows is asked for.
final class ChunkReader {
    private static final List<String> ENCODINGS = List.of(
            "PLAIN",
            "GROUP_VAR_INT",
            "PLAIN_DICTIONARY",
            "RLE",
            "BIT_PACKED",
            "DELTA_BINARY_PACKED",
            "DELTA_LENGTH_BYTE_ARRAY",
            "DELTA_BYTE_ARRAY",
            "RLE_DICTIONARY",
            "BYTE_STREAM_SPLIT");
    private static final int PLAIN = 0;
    private static final int PLAIN_DICTIONARY = 2;
    private static final int RLE = 3;
    private static final int RLE_DICTIONARY = 8;

    /// The memory that one column's chunks are decoded in, one after another.
    ///
    /// @param placed a batch's values once they have been spread among NULLs or looked up
    record Buffers(
            Buffer page,
            Buffer levels,
            Buffer values,
            Buffer verdicts,
            Buffer placed,
            Buffer dictionaryPage,
            Buffer entries) {
        static Buffers in(Allocator allocator) {
            return new Buffers(
                    new Buffer(allocator),
                    new Buffer(allocator),
                    new Buffer(allocator),
                    new Buffer(allocator),
                    new Buffer(allocator),
                    new Buffer(allocator),
                    new Buffer(allocator));
        }
    }

    private final InputFile file;
    private final FileColumn.Flat column;
    private final Chunk chunk;
    private final PageInput input;
    private final Buffers buffers;
    private long nextHeader;
    private @Nullable Page dictionaryPage;
    private @Nullable Dictionary dictionary;
    private @Nullable Page page;
    private @Nullable DataPage loaded;
    private long pageFirstRow;
    private long pageEndRow;

    ChunkReader(InputFile file, FileColumn.Flat column, Chunk chunk, PageInput input, Buffers buffers) {
        if (chunk.elsewhere()) {
            throw QueryException.unsupported("a column that is encrypted or lies in another file");
        }
        if (chunk.start() < 0 || chunk.bytes() < 0 || chunk.bytes() > file.length() - chunk.start()) {
            throw FileErrors.damaged("the column chunk lies outside the file");
        }
        this.file = file;
        this.column = column;
        this.chunk = chunk;
        this.input = input;
        this.buffers = buffers;
        this.nextHeader = chunk.start();
    }

    /// Moves on to the page that holds `row`, and returns the row at which that page ends.
    long seek(long row) {
        while (row >= pageEndRow) {
            long limit = chunk.start() + chunk.bytes();
            if (nextHeader == limit) {
                throw FileErrors.damaged("its pages hold fewer rows than the footer says");
            }
            Page next = input.locate(file, nextHeader, limit);
            nextHeader = next.end();
            switch (next.header().kind()) {
                case DATA, DATA_V2 -> {
                    page = next;
                    loaded = null;
                    pageFirstRow = pageEndRow;
                    pageEndRow += next.header().values();
                }
                case DICTIONARY -> {
                    if (page != null || dictionaryPage != null) {
                        throw FileErrors.damaged("a dictionary is not the first page of its column chunk");
                    }
                    dictionaryPage = next;
                }
                case OTHER -> {}
            }
        }
        if (pageEndRow > chunk.values()) {
            throw FileErrors.damaged("its pages hold more rows than the footer says");
        }
        return pageEndRow;
    }

    /// Rows of the current page that come after those read before.
    ColumnVector read(long first, int rows) {
        if (loaded == null) {
            loaded = load(Objects.requireNonNull(page));
        }
        return loaded.read((int) (first - pageFirstRow), rows);
    }

    private DataPage load(Page data) {
        PageHeader header = data.header();
        long start = input.load(data, chunk.codec(), buffers.page());
        long end = start + header.bytes();
        long levelsStart = start + header.repetitionBytes();
        long valuesStart = levelsStart + header.definitionBytes();
        if (column.optional() && header.kind() == PageHeader.Kind.DATA) {
            if (header.levelEncoding() != RLE) {
                throw unsupported(header.levelEncoding());
            }
            levelsStart = start + Integer.BYTES;
            valuesStart = endOfSized(start, end);
        }
        HybridReader levels =
                column.optional() ? new HybridReader(levelsStart, valuesStart, 1, null, buffers.levels()) : null;
        return new DataPage(levels, values(header.encoding(), valuesStart, end), buffers.placed());
    }

    private ValueReader values(int encoding, long start, long end) {
        if (encoding == PLAIN || start == end) {
            // A page of NULLs may have no bytes for its values, whatever its encoding.
            return new PlainReader(column, start, end, buffers.values(), buffers.verdicts());
        }
        if (encoding == PLAIN_DICTIONARY || encoding == RLE_DICTIONARY) {
            return new HybridReader(
                    start + 1, end, Byte.toUnsignedInt(Memory.getByte(start)), dictionary(), buffers.values());
        }
        if (encoding == RLE && column.physical() == PhysicalType.BOOLEAN) {
            return new HybridReader(start + Integer.BYTES, endOfSized(start, end), 1, null, buffers.values());
        }
        throw unsupported(encoding);
    }

    private Dictionary dictionary() {
        if (dictionary == null) {
            if (dictionaryPage == null) {
                throw FileErrors.damaged("a page has codes but no dictionary");
            }
            PageHeader header = dictionaryPage.header();
            if (header.encoding() != PLAIN && header.encoding() != PLAIN_DICTIONARY) {
                throw unsupported(header.encoding());
            }
            long start = input.load(dictionaryPage, chunk.codec(), buffers.dictionaryPage());
            ColumnVector entries = new PlainReader(
                            column, start, start + header.bytes(), buffers.entries(), buffers.verdicts())
                    .read(header.values());
            dictionary = new Dictionary(entries, header.values(), false);
        }
        return dictionary;
    }

    /// The end of a run of bytes that starts with its length.
    private static long endOfSized(long start, long limit) {
        long end = start + Integer.BYTES + Integer.toUnsignedLong(Memory.getInt(start));
        if (end > limit) {
            throw ValueReader.tooFew();
        }
        return end;
    }

    private static QueryException unsupported(int encoding) {
        return QueryException.unsupported(
                "the encoding " + (encoding < ENCODINGS.size() ? ENCODINGS.get(encoding) : encoding));
    }
}
