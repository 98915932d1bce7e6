package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Steps through the *entries* of one leaf of a nested column: each has two levels and, at the highest definition
/// level, a value. It decodes a window of levels at a time, and the window's values only if one is asked for.
final class LeafCursor {
    private static final int WINDOW = 4096;

    private final FileColumn.Leaf leaf;
    private final int present;
    private final PageInput input;
    private final LeafBuffers buffers;
    private final Arena arena;
    private final byte[] definitions = new byte[WINDOW];
    private final byte[] repetitions = new byte[WINDOW];
    private @Nullable ChunkReader chunk;
    private @Nullable DataPage page;
    private @Nullable ColumnVector decoded;
    private long entries;
    private long windowEnd;
    private int size;
    private int index;
    private int valueCount;
    private int valueIndex;

    /// Where the window's last row starts, if it may go on in the next window.
    private int wholeRowsEnd;

    /// @param arena takes a copy of the strings in such a row, since their page may be replaced before it ends
    LeafCursor(FileColumn.Leaf leaf, PageInput input, Allocator allocator, Arena arena) {
        this.leaf = leaf;
        this.present = leaf.definition();
        this.input = input;
        this.buffers = new LeafBuffers(allocator);
        this.arena = arena;
    }

    void open(RowGroup group) {
        chunk = new ChunkReader(leaf, group.chunk(leaf), input, buffers);
        entries = group.chunk(leaf).values();
        page = null;
        windowEnd = 0;
        size = 0;
        index = 0;
    }

    boolean isAtEnd() {
        return index == size && windowEnd >= entries;
    }

    /// The definition level of the next entry.
    int definition() {
        if (index == size) {
            advanceWindow();
        }
        return definitions[index];
    }

    /// The repetition level of the next entry; 0 at the end.
    int repetition() {
        if (index == size) {
            if (isAtEnd()) {
                return 0;
            }
            advanceWindow();
        }
        return repetitions[index];
    }

    /// Passes an entry that stands for a NULL or an empty group above the leaf, and must have these levels.
    void pass(int repetition, int definition) {
        require(definition() == definition && repetitions[index] == repetition);
        index++;
    }

    /// Pushes the next entry, which must have this repetition level and at least the definition level `floor`.
    void push(int repetition, int floor, NestedWriter out) {
        int definition = definition();
        require(definition >= floor && repetitions[index] == repetition);
        index++;
        if (definition < present) {
            out.pushNull();
            return;
        }
        ColumnVector values = values();
        int value = valueIndex++;
        if (values.encoding() == Encoding.INT64) {
            out.pushLong(Memory.getLong(values.values() + (long) value * Long.BYTES));
        } else if (values.encoding() == Encoding.VIEWS) {
            long view = values.values() + (long) value * Views.BYTES;
            int length = Views.length(view);
            out.pushBytes(
                    index > wholeRowsEnd ? arena.copyOf(Views.address(view), length) : Views.address(view), length);
        } else {
            out.push(values, value);
        }
    }

    /// Pushes the array of this leaf's values that starts at the next entry by one copy, if it can: they must be
    /// numbers in the array's own `encoding`, none of them NULL, and all in this window.
    boolean pushFullArray(int repetition, Encoding encoding, NestedWriter out) {
        if (definition() != present
                || repetitions[index] != repetition
                || values().encoding() != encoding
                || values().dictionary() != null) {
            return false;
        }
        int inner = leaf.repetition();
        int end = index + 1;
        while (end < size && repetitions[end] == inner && definitions[end] == present) {
            end++;
        }
        if (end == size || repetitions[end] == inner) {
            return false;
        }
        int count = end - index;
        int width = encoding.width();
        Strings.copy(values().values() + (long) valueIndex * width, out.pushFullArray(count, width), count * width);
        index = end;
        valueIndex += count;
        return true;
    }

    private ColumnVector values() {
        if (decoded == null) {
            ColumnVector read = Objects.requireNonNull(page).values().read(valueCount);
            decoded = Lookups.suit(read, valueCount, valueCount)
                    ? Lookups.values(read, valueCount, buffers.placed)
                    : read;
        }
        return decoded;
    }

    void skipRows(long rows) {
        for (long row = 0; row < rows; row++) {
            require(repetition() == 0);
            do {
                int passed = definition() == present ? 1 : 0;
                valueIndex += passed;
                index++;
            } while (leaf.repetition() > 0 && repetition() > 0);
        }
    }

    private void advanceWindow() {
        if (isAtEnd()) {
            throw FileErrors.damaged("its pages hold fewer rows than the footer says");
        }
        input.cancellation().check();
        if (page != null && decoded == null) {
            page.values().skip(valueCount);
        }
        ChunkReader pages = Objects.requireNonNull(chunk);
        size = (int) Math.min(WINDOW, pages.seek(windowEnd) - windowEnd);
        windowEnd += size;
        page = pages.page();
        page.readLevels(repetitions, definitions, size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += definitions[i] == present ? 1 : 0;
        }
        wholeRowsEnd = leaf.repetition() == 0 ? size : size - 1;
        while (leaf.repetition() > 0 && wholeRowsEnd > 0 && repetitions[wholeRowsEnd] > 0) {
            wholeRowsEnd--;
        }
        valueCount = count;
        decoded = null;
        index = 0;
        valueIndex = 0;
    }

    static void require(boolean consistent) {
        if (!consistent) {
            throw FileErrors.damaged("the levels of a nested column contradict each other");
        }
    }
}
