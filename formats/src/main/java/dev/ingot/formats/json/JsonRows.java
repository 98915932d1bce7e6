package dev.ingot.formats.json;

import dev.ingot.formats.text.Conventions;
import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.TextSource;
import dev.ingot.formats.text.VectorBuffer;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/// Finds where a batch's wanted members start, and reads each only when its column is asked for.
final class JsonRows implements TextSource.ChunkDecoder {
    private record Target(String name, int key, JsonValueReader reader, VectorBuffer buffer) {}

    private final FileCursor cursor = new FileCursor();
    private final Keys keys = new Keys();
    private final List<Target> targets = new ArrayList<>();
    private final Arena arena;
    private final int wanted;
    /// For each row and wanted key, where its value starts, or 0, and then its length, or 0 if it has escapes.
    private final long starts;
    private int nextRow;
    private int resume;

    JsonRows(List<Column> columns, Shape records, Conventions conventions, ZoneId zone, ScanRequest request) {
        Allocator allocator = request.resources().allocator();
        int batchRows = request.resources().batchRows();
        arena = new Arena(allocator);
        FunctionContext context = new FunctionContext(arena);
        List<Column> requested = request.columns().stream().map(columns::get).toList();
        for (Shape.Member member : records.members(requested)) {
            Column column = requested.get(targets.size());
            JsonValueReader.Setting setting =
                    new JsonValueReader.Setting(column.name(), conventions, zone, cursor, context);
            targets.add(new Target(
                    column.name(),
                    keys.add(member.key()).number,
                    new JsonValueReader(column.type(), member.shape(), setting),
                    new VectorBuffer(column.type(), allocator, batchRows)));
        }
        wanted = keys.names().size();
        starts = allocator.allocate(8L * wanted * batchRows + 1);
    }

    @Override
    public void open(Window window, int start, int rows) {
        cursor.open(window.address(), window.length(), start);
        resume = start;
        nextRow = 0;
    }

    @Override
    public void moveTo(int first, int rows) {
        arena.reset();
        cursor.seek(resume);
        for (; nextRow < first; nextRow++) {
            cursor.skipValue();
            cursor.take(',');
        }
        Memory.fill(starts, 8L * wanted * rows, (byte) 0);
        for (int row = 0; row < rows; row++) {
            findMembers(starts + 8L * wanted * row);
            cursor.take(',');
        }
        nextRow += rows;
        resume = cursor.position();
    }

    private void findMembers(long row) {
        if (cursor.peek() != '{') {
            throw cursor.unexpected("an object");
        }
        Keys.Key key = keys.start;
        for (boolean more = cursor.enter('}'); more; more = cursor.hasMore('}')) {
            key = keys.read(cursor, key, arena);
            cursor.escaped = false;
            cursor.skipValue();
            if (key.number < wanted) {
                Memory.putLong(
                        row + 8L * key.number,
                        (cursor.position() - cursor.length)
                                | (cursor.escaped ? 0 : (long) cursor.length << Integer.SIZE));
            }
        }
    }

    @Override
    public ColumnVector column(int column, long selection, int count) {
        Target target = targets.get(column);
        VectorBuffer buffer = target.buffer();
        buffer.reset();
        try {
            for (int i = 0; i < count; i++) {
                int row = Selections.get(selection, i);
                long place = Memory.getLong(starts + 8L * ((long) wanted * row + target.key()));
                if (place == 0) {
                    buffer.putNull(row);
                } else {
                    cursor.seek((int) place);
                    target.reader().read((int) (place >>> Integer.SIZE), buffer, row);
                }
            }
        } catch (QueryException invalid) {
            throw new Malformed(cursor.position(), target.name(), invalid);
        }
        return buffer.vector();
    }
}
