package dev.ingot.spark.data;

import static dev.ingot.runtime.exec.QueryResources.DEFAULT_BATCH_ROWS;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Views;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/// Copies Spark's rows into batches.
final class RowImport {
    /// A batch ends early when its strings and nested values are this long.
    private static final long MOST_BYTES = 8 << 20;

    /// Pushes a value that is not NULL.
    private interface Pusher {
        void push(SpecializedGetters from, int index);
    }

    private final Arena arena;
    private final NestedWriter stack;
    private final Pusher[] pushers;
    private final Encoding[] encodings;
    private final long[] values;
    private final long[] validities;
    private final boolean[] hasNull;

    RowImport(List<Column> columns, Allocator allocator) {
        arena = new Arena(allocator);
        stack = new NestedWriter(arena);
        pushers = columns.stream().map(column -> pusher(column.type())).toArray(Pusher[]::new);
        encodings =
                columns.stream().map(column -> Encoding.plain(column.type())).toArray(Encoding[]::new);
        values = new long[pushers.length];
        validities = new long[pushers.length];
        hasNull = new boolean[pushers.length];
        Arrays.setAll(values, column -> allocator.allocate((long) DEFAULT_BATCH_ROWS * encodings[column].width()));
        Arrays.setAll(validities, _ -> allocator.allocate(Bitmaps.bytesFor(DEFAULT_BATCH_ROWS)));
    }

    /// Takes a batch's worth of the rows, of which there is at least one.
    Batch read(scala.collection.Iterator<InternalRow> rows) {
        arena.reset();
        Arrays.fill(hasNull, false);
        int count = 0;
        for (long bytes = 0; count < DEFAULT_BATCH_ROWS && bytes < MOST_BYTES && rows.hasNext(); count++) {
            InternalRow row = rows.next();
            for (int column = 0; column < pushers.length; column++) {
                bytes += store(row, column, count);
            }
        }
        List<ColumnVector> vectors = new ArrayList<>(pushers.length);
        for (int column = 0; column < pushers.length; column++) {
            vectors.add(new ColumnVector(encodings[column], values[column], hasNull[column] ? validities[column] : 0));
        }
        return new Batch(count, vectors);
    }

    /// Returns the bytes that the value takes outside its vector.
    private int store(InternalRow row, int column, int position) {
        push(pushers[column], row, column);
        if (stack.isNull(0)) {
            if (!hasNull[column]) {
                Memory.fill(validities[column], Bitmaps.bytesFor(DEFAULT_BATCH_ROWS), (byte) -1);
                hasNull[column] = true;
            }
            Bitmaps.clear(validities[column], position);
        }
        long first = stack.first(0);
        long second = stack.second(0);
        stack.truncate(0);
        Encoding encoding = encodings[column];
        long slot = values[column] + (long) position * encoding.width();
        if (encoding == Encoding.VIEWS) {
            Views.put(slot, first, (int) second);
            return (int) second;
        }
        if (encoding == Encoding.INT128) {
            Memory.putLong(slot, first);
            Memory.putLong(slot + Long.BYTES, second);
        } else {
            Integers.put(slot, encoding.width(), 0, first);
        }
        return 0;
    }

    private void push(Pusher pusher, SpecializedGetters from, int index) {
        if (from.isNullAt(index)) {
            stack.pushNull();
        } else {
            pusher.push(from, index);
        }
    }

    private Pusher pusher(DataType type) {
        return switch (type) {
            case Primitive.VOID -> (_, _) -> stack.pushNull();
            case Primitive.BOOLEAN -> (from, index) -> stack.pushLong(from.getBoolean(index) ? 1 : 0);
            case Primitive.TINYINT -> (from, index) -> stack.pushLong(from.getByte(index));
            case Primitive.SMALLINT -> (from, index) -> stack.pushLong(from.getShort(index));
            case Primitive.FLOAT -> (from, index) -> stack.pushFloat(from.getFloat(index));
            case Primitive.DOUBLE -> (from, index) -> stack.pushDouble(from.getDouble(index));
            case Primitive.STRING -> (from, index) -> pushString(from.getUTF8String(index));
            case Primitive.BINARY -> (from, index) -> stack.pushBytes(from.getBinary(index));
            case DecimalType(int precision, int scale) ->
                (from, index) -> pushDecimal(from.getDecimal(index, precision, scale), precision, scale);
            case NestedType.ArrayType(DataType element) -> arrayPusher(element);
            case NestedType.MapType map -> mapPusher(map);
            case NestedType.StructType struct -> structPusher(struct);
            default ->
                type.carrier() == Carrier.INT
                        ? (from, index) -> stack.pushLong(from.getInt(index))
                        : (from, index) -> stack.pushLong(from.getLong(index));
        };
    }

    private void pushString(UTF8String text) {
        long copy = arena.allocate(text.numBytes());
        text.writeToMemory(null, copy);
        stack.pushBytes(copy, text.numBytes());
    }

    private void pushDecimal(Decimal value, int precision, int scale) {
        if (precision <= DecimalType.MAX_NARROW_PRECISION && value.scale() == scale) {
            stack.pushLong(value.toUnscaledLong());
        } else {
            BigInteger unscaled = value.toJavaBigDecimal()
                    .setScale(scale, RoundingMode.HALF_UP)
                    .unscaledValue();
            stack.pushWide(Int128.low(unscaled), Int128.high(unscaled));
        }
    }

    private Pusher arrayPusher(DataType element) {
        Pusher elements = pusher(element);
        Encoding encoding = PackedArray.encoding(element);
        return (from, index) -> {
            ArrayData array = from.getArray(index);
            int mark = stack.height();
            for (int i = 0; i < array.numElements(); i++) {
                push(elements, array, i);
            }
            stack.endArray(mark, encoding);
        };
    }

    private Pusher mapPusher(NestedType.MapType type) {
        Pusher keyPusher = pusher(type.key());
        Pusher valuePusher = pusher(type.value());
        PackedStruct layout = PackedStruct.of(type);
        return (from, index) -> {
            MapData map = from.getMap(index);
            int mark = stack.height();
            for (int i = 0; i < map.numElements(); i++) {
                push(keyPusher, map.keyArray(), i);
                push(valuePusher, map.valueArray(), i);
            }
            stack.endMap(mark, PackedArray.encoding(type.key()), PackedArray.encoding(type.value()), layout);
        };
    }

    private Pusher structPusher(NestedType.StructType type) {
        Pusher[] fields = type.children().stream().map(this::pusher).toArray(Pusher[]::new);
        PackedStruct layout = PackedStruct.of(type);
        return (from, index) -> {
            InternalRow struct = from.getStruct(index, fields.length);
            for (int field = 0; field < fields.length; field++) {
                push(fields[field], struct, field);
            }
            stack.endStruct(layout);
        };
    }
}
