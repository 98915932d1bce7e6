package dev.ingot.spark.data;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/// Values in Ingot's layouts, read in place as one of Spark's vectors.
abstract sealed class ColumnView extends org.apache.spark.sql.vectorized.ColumnVector {
    private final DataType ownType;
    private final org.apache.spark.sql.types.DataType[] partTypes;
    private final ColumnView[] fields;

    private ColumnView(DataType ownType, org.apache.spark.sql.types.DataType sparkType) {
        super(sparkType);
        this.ownType = ownType;
        partTypes = switch (sparkType) {
            case ArrayType array -> new org.apache.spark.sql.types.DataType[] {array.elementType()};
            case MapType map -> new org.apache.spark.sql.types.DataType[] {map.keyType(), map.valueType()};
            default -> new org.apache.spark.sql.types.DataType[0];
        };
        fields = new ColumnView[sparkType instanceof StructType struct ? struct.length() : 0];
    }

    abstract int rows();

    /// Where a value lies that is not NULL.
    abstract long address(int row);

    /// The bytes that it takes.
    abstract int length(int row);

    @Override
    public final int numNulls() {
        return (int) IntStream.range(0, rows()).filter(this::isNullAt).count();
    }

    @Override
    public final boolean hasNull() {
        return IntStream.range(0, rows()).anyMatch(this::isNullAt);
    }

    @Override
    public final boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    @Override
    public final byte getByte(int row) {
        return (byte) getLong(row);
    }

    @Override
    public final short getShort(int row) {
        return (short) getLong(row);
    }

    @Override
    public final int getInt(int row) {
        return (int) getLong(row);
    }

    /// Spark also reads numbers that are NULL, in bulk or ahead of its test.
    @Override
    public final long getLong(int row) {
        return isNullAt(row) ? 0 : Integers.get(address(row), length(row), 0);
    }

    @Override
    public final float getFloat(int row) {
        return Float.intBitsToFloat(getInt(row));
    }

    @Override
    public final double getDouble(int row) {
        return Double.longBitsToDouble(getLong(row));
    }

    @Override
    public final @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        long low = getLong(row);
        if (precision <= DecimalType.MAX_NARROW_PRECISION) {
            return Decimal.createUnsafe(low, precision, scale);
        }
        long high = length(row) > Long.BYTES ? Memory.getLong(address(row) + Long.BYTES) : low >> 63;
        return Decimal.apply(Int128.toBigDecimal(low, high, scale), precision, scale);
    }

    @Override
    public final @Nullable UTF8String getUTF8String(int row) {
        // A copy, because some of Spark's operators keep a string for longer than its batch lasts.
        return isNullAt(row) ? null : UTF8String.fromBytes(getBinary(row));
    }

    @Override
    public final byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : Memory.getBytes(address(row), length(row));
    }

    @Override
    public final @Nullable ColumnarArray getArray(int row) {
        if (isNullAt(row)) {
            return null;
        }
        long array = address(row);
        return new ColumnarArray(elements(array, 0), 0, PackedArray.count(array));
    }

    @Override
    public final @Nullable ColumnarMap getMap(int row) {
        if (isNullAt(row)) {
            return null;
        }
        long map = address(row);
        return new ColumnarMap(
                elements(PackedMap.keys(map), 0), elements(PackedMap.values(map), 1), 0, PackedMap.count(map));
    }

    private ColumnView elements(long array, int part) {
        DataType element = ((NestedType) ownType).children().get(part);
        OfVector view = new OfVector(element, partTypes[part]);
        view.show(PackedArray.vector(array, PackedArray.encoding(element)), PackedArray.count(array));
        return view;
    }

    @Override
    public final ColumnView getChild(int field) {
        if (fields[field] == null) {
            fields[field] = new OfField(this, PackedStruct.of((NestedType) ownType), field);
        }
        return fields[field];
    }

    /// The memory belongs to whoever made the batch.
    @Override
    public final void close() {}

    static final class OfVector extends ColumnView {
        private ColumnVector vector = new ColumnVector(Encoding.INT8, 0, 0);
        private ColumnVector values = vector;
        private int rows;

        OfVector(DataType ownType, org.apache.spark.sql.types.DataType sparkType) {
            super(ownType, sparkType);
        }

        void show(ColumnVector shown, int count) {
            Dictionary dictionary = shown.dictionary();
            vector = shown;
            values = dictionary == null ? shown : dictionary.entries();
            rows = count;
        }

        @Override
        int rows() {
            return rows;
        }

        @Override
        public boolean isNullAt(int row) {
            return vector.isNull(row);
        }

        @Override
        long address(int row) {
            if (holdsBytes()) {
                return Strings.address(vector, row);
            }
            long index = vector.dictionary() == null ? row : Integers.get(vector, row);
            return values.values() + index * values.encoding().width();
        }

        @Override
        int length(int row) {
            return holdsBytes()
                    ? Strings.length(vector, row)
                    : values.encoding().width();
        }

        private boolean holdsBytes() {
            return values.encoding() == Encoding.VIEWS || values.encoding() == Encoding.OFFSETS;
        }
    }

    /// One field of each struct in a column.
    private static final class OfField extends ColumnView {
        private final ColumnView structs;
        private final int field;
        private final int offset;
        private final Encoding encoding;

        OfField(ColumnView structs, PackedStruct layout, int field) {
            super(layout.types().get(field), ((StructType) structs.dataType()).fields()[field].dataType());
            this.structs = structs;
            this.field = field;
            offset = layout.offset(field);
            encoding = layout.encoding(field);
        }

        @Override
        int rows() {
            return structs.rows();
        }

        @Override
        public boolean isNullAt(int row) {
            return structs.isNullAt(row) || PackedStruct.isNull(structs.address(row), field);
        }

        @Override
        long address(int row) {
            long struct = structs.address(row);
            return encoding == Encoding.OFFSETS ? PackedStruct.address(struct, offset) : struct + offset;
        }

        @Override
        int length(int row) {
            return encoding == Encoding.OFFSETS ? PackedStruct.length(structs.address(row), offset) : encoding.width();
        }
    }
}
