package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// Collects one leaf's levels and values on one thread, until they make a [Slice].
final class LeafStage {
    private final FileColumn.Leaf leaf;
    private final OutputBuffer repetitions;
    private final OutputBuffer definitions;
    private final OutputBuffer values;
    private int valueCount;

    LeafStage(FileColumn.Leaf leaf, Allocator allocator) {
        this.leaf = leaf;
        repetitions = new OutputBuffer(allocator);
        definitions = new OutputBuffer(allocator);
        values = new OutputBuffer(allocator);
    }

    /// The encoding in which [#addRows] takes a column of this leaf.
    static Encoding encodingOf(FileColumn.Leaf leaf) {
        return leaf.physical() == PhysicalType.INT32 ? Encoding.INT32 : Encoding.plain(leaf.type());
    }

    long bytes() {
        return repetitions.size() + definitions.size() + values.size();
    }

    /// Adds the rows of a flat column from `first` up to `end`.
    void addRows(ColumnVector vector, int first, int end) {
        long levels = repeat(definitions, 1, end - first);
        int width = vector.encoding().width();
        // Each run of rows without a NULL is added as a whole.
        for (int start = first; start < end; ) {
            int stop = endOfValues(vector.validity(), start, end);
            addValues(vector.values() + (long) start * width, width, stop - start);
            if (stop < end) {
                Memory.putByte(levels + stop - first, (byte) 0);
            }
            start = stop + 1;
        }
    }

    private static int endOfValues(long validity, int start, int end) {
        int row = validity == 0 ? end : start;
        while (row < end) {
            int run = Integer.numberOfTrailingZeros(
                    ~(Byte.toUnsignedInt(Memory.getByte(validity + (row >>> 3))) >>> (row & 7)));
            if (run == 0) {
                return row;
            }
            row += run;
        }
        return end;
    }

    private void addValues(long slots, int width, int count) {
        valueCount += count;
        switch (leaf.physical()) {
            case BYTE_ARRAY -> {
                for (long view = slots; view < slots + (long) count * Views.BYTES; view += Views.BYTES) {
                    putString(Views.address(view), Views.length(view));
                }
            }
            case FIXED_LEN_BYTE_ARRAY -> {
                for (long i = 0; i < count; i++) {
                    putWide(slots + i * width);
                }
            }
            default -> Strings.copy(slots, values.extend((long) count * width), count * width);
        }
    }

    /// Adds an entry without a value.
    void addLevels(int repetition, int definition) {
        if (leaf.repetition() > 0) {
            Memory.putByte(repetitions.extend(1), (byte) repetition);
        }
        Memory.putByte(definitions.extend(1), (byte) definition);
    }

    /// Adds a part of a nested value: a string, or a slot in its type's plain encoding.
    void addValue(int repetition, long address, int length) {
        addLevels(repetition, leaf.definition());
        valueCount++;
        if (leaf.physical() == PhysicalType.BYTE_ARRAY) {
            putString(address, length);
        } else if (length > Long.BYTES) {
            putWide(address);
        } else {
            Memory.putLong(values.extend(Math.max(1, leaf.length())), Integers.get(address, length, 0));
        }
    }

    /// Adds the elements of an array that has no NULL, whose slots are in the encoding of [#encodingOf].
    void addFullArray(int repetition, long slots, int width, int count) {
        Memory.putByte(repeat(repetitions, leaf.repetition(), count), (byte) repetition);
        repeat(definitions, leaf.definition(), count);
        addValues(slots, width, count);
    }

    private static long repeat(OutputBuffer levels, int level, int count) {
        long start = levels.extend(count);
        for (int done = 0; done < count; done += Long.BYTES) {
            Memory.putLong(start + done, level * ByteMasks.EACH_BYTE);
        }
        return start;
    }

    private void putString(long address, int length) {
        long target = values.extend((long) Integer.BYTES + length);
        Memory.putInt(target, length);
        Strings.copy(address, target + Integer.BYTES, length);
    }

    private void putWide(long slot) {
        long target = values.extend(2 * Long.BYTES);
        Memory.putLong(target, Long.reverseBytes(Memory.getLong(slot + Long.BYTES)));
        Memory.putLong(target + Long.BYTES, Long.reverseBytes(Memory.getLong(slot)));
    }

    /// Moves what has been collected to `target`, where it takes at most [#bytes()], and starts afresh.
    Entries moveTo(long target) {
        int count = Math.toIntExact(definitions.size());
        Entries entries = new Entries(
                count,
                leaf.repetition() == 0 ? 0 : move(repetitions, target + values.size()),
                count == valueCount ? 0 : move(definitions, target + values.size() + repetitions.size()),
                valueCount,
                move(values, target),
                values.size(),
                valueCount == 0 ? null : Extremes.of(leaf, values.address(), valueCount));
        repetitions.clear();
        definitions.clear();
        values.clear();
        valueCount = 0;
        return entries;
    }

    private static long move(OutputBuffer from, long target) {
        if (from.size() > 0) {
            Memory.copy(from.address(), target, from.size());
        }
        return target;
    }
}
