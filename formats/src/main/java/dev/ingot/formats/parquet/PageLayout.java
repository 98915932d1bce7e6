package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Dictionary;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Finds the parts of a data page that has been decompressed, and gives each the reader for its encoding.
///
/// ```
/// | repetition levels | definition levels | values |
/// ```
///
/// Levels that can only be 0 are left out. Version 1 puts a length before those that are there, and version 2 has the
/// lengths in its header.
final class PageLayout {
    private final FileColumn.Leaf leaf;
    private final PageHeader header;
    private final LeafBuffers buffers;
    private final long end;
    private long next;

    private PageLayout(FileColumn.Leaf leaf, PageHeader header, long start, LeafBuffers buffers) {
        this.leaf = leaf;
        this.header = header;
        this.buffers = buffers;
        this.next = start;
        this.end = start + header.bytes();
    }

    static DataPage open(
            FileColumn.Leaf leaf, PageHeader header, long start, Supplier<Dictionary> dictionary, LeafBuffers buffers) {
        PageLayout page = new PageLayout(leaf, header, start, buffers);
        HybridReader repetitions = page.levels(
                leaf.repetition(),
                header.repetitionEncoding(),
                header.repetitionBytes(),
                buffers.repackedRepetitions,
                buffers.repetitions);
        HybridReader definitions = page.levels(
                leaf.definition(),
                header.definitionEncoding(),
                header.definitionBytes(),
                buffers.repackedDefinitions,
                buffers.definitions);
        return new DataPage(repetitions, definitions, leaf.definition(), page.values(dictionary), buffers.placed);
    }

    private @Nullable HybridReader levels(int highest, int encoding, int bytes, Buffer repacked, Buffer output) {
        if (header.kind() == PageHeader.Kind.DATA_V2) {
            long start = take(bytes);
            return highest == 0 ? null : HybridReader.ofLevels(start, next, highest, output);
        }
        if (highest == 0) {
            return null;
        }
        return switch (PageEncoding.of(encoding)) {
            case RLE -> sizedRuns(highest, output);
            case BIT_PACKED -> repack(highest, repacked, output);
            default -> throw FileErrors.damaged("a page has levels in the encoding " + PageEncoding.of(encoding));
        };
    }

    private HybridReader sizedRuns(int highest, Buffer output) {
        long start = take(Integer.toUnsignedLong(Memory.getInt(take(Integer.BYTES))));
        return HybridReader.ofLevels(start, next, highest, output);
    }

    /// Turns values that are packed from the top bit down into one run that is packed from the bottom bit up.
    private HybridReader repack(int highest, Buffer repacked, Buffer output) {
        int width = HybridReader.widthOf(highest);
        long bits = (long) header.values() * width;
        long bytes = Bitmaps.bytesFor(bits);
        long from = take(bytes);
        long run = repacked.reserve(Long.BYTES + bytes);
        long body = Varints.put(run, Math.ceilDiv(header.values(), Byte.SIZE) * 2L + 1);
        Memory.fill(body, bytes, (byte) 0);
        for (long bit = 0; bit < bits; bit++) {
            if (Bitmaps.get(from + (bit >>> 3), (int) (~bit & 7))) {
                long mirrored = bit + width - 1 - 2 * (bit % width);
                Bitmaps.set(body + (mirrored >>> 3), (int) (mirrored & 7));
            }
        }
        return HybridReader.ofLevels(run, body + bytes, highest, output);
    }

    private ValueReader values(Supplier<Dictionary> dictionary) {
        // A page of NULLs may have no bytes for its values, whatever its encoding.
        PageEncoding encoding = next == end ? PageEncoding.PLAIN : PageEncoding.of(header.encoding());
        if (!encoding.suits(leaf.physical())) {
            throw FileErrors.damaged("a page has values of " + leaf.physical() + " in the encoding " + encoding);
        }
        return switch (encoding) {
            case PLAIN_DICTIONARY, RLE_DICTIONARY ->
                HybridReader.ofCodes(
                        next + 1, end, Byte.toUnsignedInt(Memory.getByte(next)), dictionary.get(), buffers.stored);
            case RLE, BIT_PACKED -> sizedRuns(1, buffers.stored);
            case PLAIN -> typed(new PlainValues(leaf, next, end, buffers.stored));
            case DELTA_BINARY_PACKED -> typed(new DeltaIntegers(leaf.length(), next, end, buffers.stored));
            case DELTA_LENGTH_BYTE_ARRAY -> typed(new DeltaLengthStrings(next, end, buffers));
            case DELTA_BYTE_ARRAY -> typed(new DeltaStrings(leaf.length(), next, end, buffers));
            case BYTE_STREAM_SPLIT -> typed(new SplitValues(leaf.length(), next, end, buffers.stored));
        };
    }

    private ValueReader typed(StoredValues stored) {
        return new TypedValues(leaf, stored, buffers.typed, buffers.verdicts);
    }

    private long take(long bytes) {
        if (bytes > end - next) {
            throw ValueReader.tooFew();
        }
        next += bytes;
        return next - bytes;
    }
}
