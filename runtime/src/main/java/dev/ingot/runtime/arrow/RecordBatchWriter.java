package dev.ingot.runtime.arrow;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/// Writes the nodes and buffers of one record batch, field by field, depth first, as Arrow orders them.
final class RecordBatchWriter implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    RecordBatchWriter(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    void write(DataType type, ResultValues values) {
        int count = values.count();
        if (type == Primitive.VOID) {
            nodes.add(new ArrowFieldNode(count, count));
            return;
        }
        long validity = values.mayHaveNulls() ? writeBits(count, index -> !values.isNull(index)) : writeAllValid(count);
        nodes.add(new ArrowFieldNode(count, count - Validity.count(validity, count)));
        switch (type) {
            case Primitive _
            when type == Primitive.BOOLEAN -> writeBits(count, index -> !values.isNull(index) && values.isTrue(index));
            case Primitive _ when type == Primitive.STRING || type == Primitive.BINARY -> writeStrings(values);
            case NestedType.ArrayType(DataType element) -> {
                writeListOffsets(values);
                writeElements(element, values);
            }
            case NestedType.MapType map -> writeMaps(map, values);
            case NestedType.StructType struct -> {
                PackedStruct layout = PackedStruct.of(struct);
                for (int field = 0; field < struct.fields().size(); field++) {
                    write(struct.part(field), values.field(layout, field));
                }
            }
            default -> values.copyFixed(addBuffer((long) count * ArrowTypes.width(type)), ArrowTypes.width(type));
        }
    }

    private long writeAllValid(int count) {
        long bitmap = addBuffer(Bitmaps.bytesFor(count));
        Memory.fill(bitmap, Bitmaps.bytesFor(count), (byte) -1);
        return bitmap;
    }

    private long writeBits(int count, IntPredicate isSet) {
        long bitmap = addBuffer(Bitmaps.bytesFor(count));
        for (int first = 0; first < count; first += Byte.SIZE) {
            int bits = 0;
            for (int bit = 0; bit < Math.min(count - first, Byte.SIZE); bit++) {
                bits |= isSet.test(first + bit) ? 1 << bit : 0;
            }
            Memory.putByte(bitmap + (first >>> 3), (byte) bits);
        }
        return bitmap;
    }

    private void writeStrings(ResultValues strings) {
        if (strings instanceof ResultValues.OfVector(ColumnVector vector, int count)
                && vector.encoding() == Encoding.OFFSETS
                && !strings.mayHaveNulls()) {
            writeAdjacentStrings(vector, count);
            return;
        }
        long next = addBuffer(writeOffsets(strings, strings::stringLength));
        for (int index = 0; index < strings.count(); index++) {
            if (!strings.isNull(index)) {
                int length = strings.stringLength(index);
                Strings.copy(strings.stringAddress(index), next, length);
                next += length;
            }
        }
    }

    /// Strings that are laid out as Arrow's already need only offsets that start from 0.
    private void writeAdjacentStrings(ColumnVector strings, int count) {
        long source = strings.values();
        long offsets = addBuffer((count + 1L) * Integer.BYTES);
        int first = Memory.getInt(source);
        for (long place = 0; place <= (long) count * Integer.BYTES; place += Integer.BYTES) {
            Memory.putInt(offsets + place, Memory.getInt(source + place) - first);
        }
        int bytes = Memory.getInt(offsets + (long) count * Integer.BYTES);
        Memory.copy(strings.bytes() + first, addBuffer(bytes), bytes);
    }

    private void writeMaps(NestedType.MapType type, ResultValues maps) {
        PackedStruct layout = PackedStruct.of(type);
        ResultValues keys = maps.field(layout, 0);
        int entries = (int) writeListOffsets(keys);
        writeAllValid(entries);
        nodes.add(new ArrowFieldNode(entries, 0));
        writeElements(type.key(), keys);
        writeElements(type.value(), maps.field(layout, 1));
    }

    private long writeListOffsets(ResultValues arrays) {
        return writeOffsets(arrays, index -> PackedArray.count(arrays.stringAddress(index)));
    }

    private void writeElements(DataType element, ResultValues arrays) {
        write(element, arrays.elements(PackedArray.encoding(element)));
    }

    /// Returns the last offset.
    private long writeOffsets(ResultValues values, IntUnaryOperator length) {
        long offsets = addBuffer((values.count() + 1L) * Integer.BYTES);
        long end = 0;
        Memory.putInt(offsets, 0);
        for (int index = 0; index < values.count(); index++) {
            end += values.isNull(index) ? 0 : length.applyAsInt(index);
            Memory.putInt(offsets + (index + 1L) * Integer.BYTES, (int) end);
        }
        if (end > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "one batch of a result's column exceeds Arrow's 2 GB");
        }
        return end;
    }

    private long addBuffer(long bytes) {
        ArrowBuf buffer = allocator.buffer(bytes);
        buffers.add(buffer.writerIndex(bytes));
        Memory.track(buffer.memoryAddress(), buffer.capacity());
        return buffer.memoryAddress();
    }

    /// A record batch with references of its own to the buffers.
    ArrowRecordBatch toRecordBatch(int rows) {
        return new ArrowRecordBatch(rows, nodes, buffers);
    }

    @Override
    public void close() {
        for (ArrowBuf buffer : buffers) {
            Memory.untrack(buffer.memoryAddress(), buffer.capacity());
            buffer.close();
        }
    }
}
