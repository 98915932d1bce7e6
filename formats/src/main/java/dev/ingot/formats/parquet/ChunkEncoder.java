package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// Encodes one leaf of one row group as pages of version 1, all in one encoding: codes, differences or PLAIN.
final class ChunkEncoder {
    /// Small enough for the page index to leave out much, and large enough to compress well.
    private static final int PAGE_ENTRIES = 32_768;

    private static final long PAGE_BYTES = 1 << 20;

    /// What a codec may make of this still has a size of 31 bits.
    private static final int MAX_PAGE_BYTES = 3 << 29;

    private final FileColumn.Leaf leaf;
    private final Compressor compressor;
    private final OutputBuffer out;
    private final OutputBuffer page;
    private final OutputBuffer stored;
    private final Buffer levels;
    private final List<EncodedChunk.Page> pages = new ArrayList<>();
    private @Nullable DeltaWriter deltas;
    private long plainBytes;
    private long valuesDone;

    private ChunkEncoder(FileColumn.Leaf leaf, Codec codec, OutputBuffer out, Allocator scratch) {
        this.leaf = leaf;
        this.compressor = Compressor.of(codec);
        this.out = out;
        this.page = new OutputBuffer(scratch);
        this.stored = new OutputBuffer(scratch);
        this.levels = new Buffer(scratch);
    }

    static EncodedChunk encode(
            FileColumn.Leaf leaf, List<Slice> slices, Codec codec, OutputBuffer out, Allocator allocator) {
        try (Allocator scratch = allocator.child()) {
            List<Entries> parts = slices.stream()
                    .map(slice -> slice.leaves().get(leaf.index()))
                    .toList();
            return new ChunkEncoder(leaf, codec, out, scratch)
                    .encode(slices, parts, ChunkDictionary.of(leaf, parts, scratch));
        }
    }

    private EncodedChunk encode(List<Slice> slices, List<Entries> parts, @Nullable ChunkDictionary dictionary) {
        if (dictionary != null) {
            emit(
                    2,
                    dictionary.entries(),
                    header -> header.struct(
                            7, own -> own.int32(1, dictionary.size()).int32(2, PageEncoding.PLAIN.number)));
        } else {
            deltas = Extremes.integerSpan(leaf, parts)
                    .map(range -> DeltaWriter.of(leaf.length(), range))
                    .orElse(null);
        }
        long row = 0;
        for (int next = 0; next < parts.size(); ) {
            int first = next;
            long firstRow = row;
            long entries = 0;
            long bytes = 0;
            for (; next < parts.size() && entries < PAGE_ENTRIES && bytes < PAGE_BYTES; next++) {
                entries += parts.get(next).count();
                bytes += parts.get(next).valueBytes();
                row += slices.get(next).rows();
            }
            dataPage(parts.subList(first, next), Math.toIntExact(entries), firstRow, dictionary);
        }
        return new EncodedChunk(
                leaf,
                out.size(),
                plainBytes,
                dictionary == null ? 0 : dictionary.size(),
                deltas != null,
                Extremes.span(leaf, parts),
                pages);
    }

    private void dataPage(List<Entries> parts, int entries, long firstRow, @Nullable ChunkDictionary dictionary) {
        int values = parts.stream().mapToInt(Entries::valueCount).sum();
        page.clear();
        writeLevels(parts, entries, leaf.repetition(), Entries::repetitions);
        writeLevels(parts, entries, leaf.definition(), Entries::definitions);
        PageEncoding encoding = PageEncoding.PLAIN;
        if (dictionary != null) {
            encoding = PageEncoding.RLE_DICTIONARY;
            int width = Math.max(1, HybridReader.widthOf(dictionary.size() - 1));
            page.write(width);
            HybridWriter.write(dictionary.codes() + valuesDone * Short.BYTES, values, width, page);
        } else if (leaf.physical() == PhysicalType.BOOLEAN) {
            writeBooleans(parts, values);
        } else if (deltas != null && values > 0) {
            encoding = PageEncoding.DELTA_BINARY_PACKED;
            stored.clear();
            appendValues(parts, stored);
            deltas.write(stored.address(), values, page);
        } else {
            appendValues(parts, page);
        }
        valuesDone += values;
        int encodingNumber = encoding.number;
        Extent extent = emit(
                0,
                page,
                header -> header.struct(
                        5,
                        own -> own.int32(1, entries)
                                .int32(2, encodingNumber)
                                .int32(3, PageEncoding.RLE.number)
                                .int32(4, PageEncoding.RLE.number)));
        pages.add(new EncodedChunk.Page(extent, firstRow, entries, entries - values, Extremes.span(leaf, parts)));
    }

    private static void appendValues(List<Entries> parts, OutputBuffer target) {
        target.reserve(parts.stream().mapToLong(Entries::valueBytes).sum());
        parts.forEach(part -> target.write(part.values(), part.valueBytes()));
    }

    /// @param source gives a part's levels, or 0 if all are the highest
    private void writeLevels(List<Entries> parts, int entries, int highest, ToLongFunction<Entries> source) {
        if (highest == 0) {
            return;
        }
        int width = HybridReader.widthOf(highest);
        page.extend(Integer.BYTES);
        long start = page.size();
        if (parts.stream().allMatch(part -> source.applyAsLong(part) == 0)) {
            HybridWriter.repeat(highest, entries, width, page);
        } else {
            long all = levels.reserve((long) entries * Short.BYTES);
            long next = all;
            for (Entries part : parts) {
                long own = source.applyAsLong(part);
                for (int i = 0; i < part.count(); i++, next += Short.BYTES) {
                    Memory.putShort(next, own == 0 ? (short) highest : Memory.getByte(own + i));
                }
            }
            Memory.fill(next, HybridWriter.PADDING, (byte) 0);
            HybridWriter.write(all, entries, width, page);
        }
        Memory.putInt(page.address() + start - Integer.BYTES, (int) (page.size() - start));
    }

    private void writeBooleans(List<Entries> parts, int values) {
        long bits = page.extend(Bitmaps.bytesFor(values));
        Memory.fill(bits, Bitmaps.bytesFor(values), (byte) 0);
        int index = 0;
        for (Entries part : parts) {
            for (int i = 0; i < part.valueCount(); i++, index++) {
                long target = bits + (index >>> 3);
                Memory.putByte(
                        target, (byte) (Memory.getByte(target) | Memory.getByte(part.values() + i) << (index & 7)));
            }
        }
    }

    /// Compresses a page, and appends it behind its header.
    private Extent emit(int type, OutputBuffer body, Consumer<ThriftWriter> details) {
        if (body.size() > MAX_PAGE_BYTES) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "a value of more than 1.5 GB does not fit a Parquet page");
        }
        stored.clear();
        compressor.compress(body.address(), (int) body.size(), stored);
        int storedBytes = (int) stored.size();
        byte[] header = ThriftWriter.of(fields -> details.accept(fields.int32(1, type)
                .int32(2, (int) body.size())
                .int32(3, storedBytes)
                .int32(4, PageInput.checksum(stored.address(), storedBytes))));
        Extent extent = new Extent(out.size(), (long) header.length + storedBytes);
        out.reserve(extent.bytes());
        out.write(header);
        out.write(stored.address(), storedBytes);
        plainBytes += header.length + body.size();
        return extent;
    }
}
