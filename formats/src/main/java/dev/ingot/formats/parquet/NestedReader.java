package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Views;
import java.util.List;

/// Reads a column of arrays, maps or structs. Only selected rows are assembled; the others cost a look at their levels.
final class NestedReader implements ColumnReader {
    private final Arena arena;
    private final NestedWriter out;
    private final Assembler root;
    private final List<LeafCursor> leaves;
    private final Buffer output;
    private long groupRows;
    private long nextRow;

    NestedReader(FileColumn.Group column, PageInput input, Allocator allocator) {
        arena = new Arena(allocator);
        out = new NestedWriter(arena);
        root = new Assembler(column, leaf -> new LeafCursor(leaf, input, allocator, arena));
        leaves = root.leaves();
        output = new Buffer(allocator);
    }

    @Override
    public void open(RowGroup group) {
        leaves.forEach(leaf -> leaf.open(group));
        groupRows = group.rows();
        nextRow = 0;
    }

    @Override
    public long seek(long row) {
        return groupRows;
    }

    @Override
    public ColumnVector read(long first, int rows, long selection, int count) {
        arena.reset();
        long views = output.reserve((long) rows * Views.BYTES + Bitmaps.bytesFor(rows));
        long validity = views + (long) rows * Views.BYTES;
        Memory.fill(validity, Bitmaps.bytesFor(rows), (byte) 0);
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            if (first + row > nextRow) {
                leaves.forEach(leaf -> leaf.skipRows(first + row - nextRow));
            }
            nextRow = first + row + 1;
            if (root.push(0, 0, out)) {
                out.popTo(views + (long) row * Views.BYTES);
                Bitmaps.set(validity, row);
            }
            out.truncate(0);
        }
        if (nextRow == groupRows && !leaves.stream().allMatch(LeafCursor::isAtEnd)) {
            throw ChunkReader.tooManyRows();
        }
        return new ColumnVector(Encoding.VIEWS, views, validity);
    }
}
