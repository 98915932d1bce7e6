package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.parquet.PageInput.Page;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Follows one leaf through the pages of a chunk. Positions count its values and NULLs, which for a column that is not
/// nested are its rows.
///
/// Seeking reads only headers: a page or the dictionary is fetched when it is first asked for.
final class ChunkReader {
    private final FileColumn.Leaf leaf;
    private final Chunk chunk;
    private final PageInput input;
    private final LeafBuffers buffers;
    private long nextHeader;
    private @Nullable Page dictionaryPage;
    private @Nullable Dictionary dictionary;
    private @Nullable Page page;
    private @Nullable DataPage loaded;
    private long pageStart;
    private long pageEnd;

    ChunkReader(FileColumn.Leaf leaf, Chunk chunk, PageInput input, LeafBuffers buffers) {
        if (chunk.elsewhere()) {
            throw QueryException.unsupported("a column that is encrypted or lies in another file");
        }
        input.requireInFile(chunk.pages(), "the column chunk");
        this.leaf = leaf;
        this.chunk = chunk;
        this.input = input;
        this.buffers = buffers;
        this.nextHeader = chunk.pages().start();
    }

    /// Moves on to the page that holds `position`, and returns the position at which that page ends.
    long seek(long position) {
        while (position >= pageEnd) {
            if (nextHeader == chunk.pages().end()) {
                throw FileErrors.damaged("its pages hold fewer rows than the footer says");
            }
            Page next = input.locate(nextHeader, chunk.pages().end());
            nextHeader = next.end();
            switch (next.header().kind()) {
                case DATA, DATA_V2 -> {
                    page = next;
                    loaded = null;
                    pageStart = pageEnd;
                    pageEnd += next.header().values();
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
        if (pageEnd > chunk.values()) {
            throw tooManyRows();
        }
        return pageEnd;
    }

    static QueryException tooManyRows() {
        return FileErrors.damaged("its pages hold more rows than the footer says");
    }

    /// Rows of the current page that come after those read before.
    ColumnVector read(long first, int rows) {
        return page().read((int) (first - pageStart), rows);
    }

    DataPage page() {
        if (loaded == null) {
            Page data = Objects.requireNonNull(page);
            long start = input.load(data, Codec.of(chunk.codec()), buffers.page);
            loaded = PageLayout.open(leaf, data.header(), start, this::dictionary, buffers);
        }
        return loaded;
    }

    private Dictionary dictionary() {
        if (dictionary == null) {
            if (dictionaryPage == null) {
                throw FileErrors.damaged("a page has codes but no dictionary");
            }
            PageHeader header = dictionaryPage.header();
            PageEncoding encoding = PageEncoding.of(header.encoding());
            if (encoding != PageEncoding.PLAIN && encoding != PageEncoding.PLAIN_DICTIONARY) {
                throw QueryException.unsupported("a dictionary in the encoding " + encoding);
            }
            long start = input.load(dictionaryPage, Codec.of(chunk.codec()), buffers.dictionaryPage);
            StoredValues stored = new PlainValues(leaf, start, start + header.bytes(), buffers.storedEntries);
            ColumnVector entries =
                    new TypedValues(leaf, stored, buffers.typedEntries, buffers.verdicts).read(header.values());
            dictionary = new Dictionary(entries, header.values(), false);
        }
        return dictionary;
    }
}
