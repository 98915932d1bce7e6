package dev.ingot.runtime.partition;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Moves;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;

/// Collects selected rows of many batches into one, which owns its strings. Its memory goes with the allocator.
public final class BatchBuffer {
    /// A buffer takes no more strings than this, unless they are those of one row.
    private static final long MOST_TEXT_BYTES = 16 << 20;

    private static final long LARGEST_IDLE_TEXT = 1 << 20;

    private final Allocator allocator;
    private final Lookups lookups;
    private final int capacity;
    private final Column[] columns;
    private final int rowBytes;
    private int rows;
    private long textBytes;

    public BatchBuffer(List<ColumnFormat> formats, Allocator allocator, int capacity) {
        this.allocator = allocator;
        this.lookups = new Lookups(formats, allocator);
        this.capacity = capacity;
        this.rowBytes = rowBytes(formats);
        columns = new Column[formats.size()];
        long validityBytes = BitUtil.align(Bitmaps.bytesFor(capacity), Long.BYTES);
        long slots = BitUtil.align(capacity + 1, Long.BYTES);
        long next = allocator.allocate(slots * rowBytes + validityBytes * columns.length);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new Column(formats.get(i), next, next + validityBytes);
            next += validityBytes + slots * columns[i].encoding.width();
        }
    }

    /// The bytes that a row takes, apart from those of its strings.
    public static int rowBytes(List<ColumnFormat> formats) {
        return formats.stream().mapToInt(format -> encodingOf(format).width()).sum();
    }

    /// Adds the first of the selected rows, whose vectors are in any encodings, and returns how many it took. That is
    /// fewer than `count` when the buffer is full of rows or of strings, but never 0 when it is empty.
    public int append(Batch batch, long selection, int count) {
        int taken = Math.min(count, room());
        while (measureText(batch, selection, taken) > MOST_TEXT_BYTES && taken > (rows == 0 ? 1 : 0)) {
            taken /= 2;
        }
        List<ColumnVector> vectors = lookups.resolve(batch, selection, taken).columns();
        Moves moves = new Moves(selection, Selections.IDENTITY, taken);
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(vectors.get(i), moves);
        }
        rows += taken;
        return taken;
    }

    public int rows() {
        return rows;
    }

    public int room() {
        return capacity - rows;
    }

    /// The size of the rows so far.
    public long bytes() {
        return (long) rows * rowBytes + textBytes;
    }

    /// The rows so far, until the next call that changes them. Strings come as offsets.
    public Batch batch() {
        List<ColumnVector> vectors = new ArrayList<>(columns.length);
        for (Column column : columns) {
            vectors.add(new ColumnVector(
                    column.encoding,
                    column.values,
                    column.hasNulls ? column.validity : 0,
                    column.text,
                    column.format.dictionary()));
        }
        return new Batch(rows, vectors);
    }

    public void clear() {
        rows = 0;
        textBytes = 0;
        for (Column column : columns) {
            column.clear();
        }
    }

    private static Encoding encodingOf(ColumnFormat format) {
        return Lookups.isText(format) ? Encoding.OFFSETS : format.encoding();
    }

    /// The bytes of strings that the buffer would hold with these rows. Each column notes its own.
    private long measureText(Batch batch, long selection, int count) {
        long total = textBytes;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].encoding == Encoding.OFFSETS) {
                columns[i].arriving = Texts.length(batch.columns().get(i), selection, count);
                total += columns[i].arriving;
            }
        }
        return total;
    }

    private final class Column {
        final ColumnFormat format;
        final Encoding encoding;
        final long validity;
        final long values;
        boolean hasNulls;
        long text;
        long textCapacity;
        long arriving;

        Column(ColumnFormat format, long validity, long values) {
            this.format = format;
            this.encoding = encodingOf(format);
            this.validity = validity;
            this.values = values;
            Memory.putInt(values, 0);
        }

        void append(ColumnVector vector, Moves moves) {
            long next = values + (long) rows * encoding.width();
            if (encoding == Encoding.OFFSETS) {
                reserveText(Memory.getInt(next) + arriving);
                Texts.append(vector, moves.sources(), moves.count(), next, text);
                textBytes += arriving;
            } else {
                moves.values(vector.values(), vector.encoding().width(), next, encoding.width());
            }
            for (int i = 0; vector.validity() != 0 && i < moves.count(); i++) {
                if (!Bitmaps.get(vector.validity(), Selections.get(moves.sources(), i))) {
                    setNull(rows + i);
                }
            }
        }

        void clear() {
            hasNulls = false;
            if (textCapacity > LARGEST_IDLE_TEXT) {
                allocator.free(text);
                text = 0;
                textCapacity = 0;
            }
        }

        private void setNull(int row) {
            if (!hasNulls) {
                hasNulls = true;
                Memory.fill(validity, Bitmaps.bytesFor(capacity), (byte) -1);
            }
            Bitmaps.clear(validity, row);
        }

        private void reserveText(long needed) {
            if (needed >= textCapacity) {
                long grown = Math.max(needed + Math.min(needed / 2, MOST_TEXT_BYTES), capacity) + 1;
                text = text == 0 ? allocator.allocate(grown) : allocator.reallocate(text, grown);
                textCapacity = grown;
            }
        }
    }
}
