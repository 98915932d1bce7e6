package dev.ingot.formats.write;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.formats.file.Partitions;
import dev.ingot.formats.text.ValuePrinter;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Strings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;

/// Finds the `key=value` folder of a row, in two steps, since only the first is taken for every row. For one thread.
final class PartitionKeys {
    private final List<Column> columns;
    private final List<Integer> keys;
    private final List<ValuePrinter> printers;
    private final OutputBuffer values;

    /// @param keys the positions of the columns that name the folders
    PartitionKeys(List<Column> columns, List<Integer> keys, ZoneId zone, Allocator allocator) {
        this.columns = columns;
        this.keys = keys;
        this.printers = keys.stream()
                .map(key -> new ValuePrinter(columns.get(key).type(), zone, false))
                .toList();
        this.values = new OutputBuffer(allocator);
    }

    /// The row's keys as text that is not yet escaped. It is equal for the rows of one folder.
    ByteBuffer print(Batch batch, int row) {
        values.clear();
        for (int key = 0; key < keys.size(); key++) {
            print(key, batch.columns().get(keys.get(key)), row);
        }
        return ByteBuffer.wrap(Memory.getBytes(values.address(), (int) values.size()))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /// Adds a value's length, or -1 for NULL, and its text.
    private void print(int key, ColumnVector vector, int row) {
        long start = values.size();
        values.extend(Integer.BYTES);
        if (!vector.isNull(row) && columns.get(keys.get(key)).type() == Primitive.STRING) {
            values.write(Strings.address(vector, row), Strings.length(vector, row));
        } else if (!vector.isNull(row)) {
            values.advanceTo(printers.get(key).print(vector, row, values.reserve(Digits.ROOM)));
        }
        Memory.putInt(
                values.address() + start, vector.isNull(row) ? -1 : (int) (values.size() - start - Integer.BYTES));
    }

    /// The path, which ends in a slash, for keys that were printed.
    String folder(ByteBuffer printed) {
        StringBuilder folder = new StringBuilder();
        int at = 0;
        for (int key : keys) {
            int length = printed.getInt(at);
            at += Integer.BYTES;
            folder.append(Partitions.folder(
                            columns.get(key).name(),
                            length < 0
                                    ? null
                                    : StandardCharsets.UTF_8
                                            .decode(printed.slice(at, length))
                                            .toString()))
                    .append('/');
            at += Math.max(length, 0);
        }
        return folder.toString();
    }
}
