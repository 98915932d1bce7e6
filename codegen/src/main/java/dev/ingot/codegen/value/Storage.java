package dev.ingot.codegen.value;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Views;

/// Loads and stores of values in each [Encoding], for vectors and rows alike.
public final class Storage {
    private Storage() {}

    /// The signed integer at an address, as a `long`.
    public static Code integer(Encoding encoding, Code address) {
        return get(encoding, address).to(long.class);
    }

    public static Code word(Code address) {
        return get(Encoding.INT64, address);
    }

    public static void putWord(Block block, Code address, Code value) {
        put(block, Encoding.INT64, address, value);
    }

    /// Stores one number, narrowing it to the encoding.
    public static void put(Block block, Encoding encoding, Code address, Code value) {
        Class<?> type = switch (encoding) {
            case INT8 -> byte.class;
            case INT16 -> short.class;
            case INT32 -> int.class;
            case INT64 -> long.class;
            default -> value.type();
        };
        block.run(Code.call(Memory.class, "put" + accessor(encoding), address, value.to(type)));
    }

    /// The value at an address, in any encoding but [Encoding#OFFSETS].
    public static SqlValue load(Block block, Encoding encoding, Code address, Shape shape, Code isNull) {
        if (encoding.width() <= Long.BYTES) {
            Code value = get(encoding, address);
            return new SqlValue(
                            shape,
                            isNull,
                            shape.form() == Form.BOOLEAN
                                    ? value.to(long.class).isNotZero()
                                    : value.to(shape.form().first()))
                    .let(block, "value");
        }
        Code slot = block.let("slot", address);
        SqlValue value = switch (shape.form()) {
            case WIDE -> new SqlValue(shape, isNull, word(slot), word(slot.plus(Long.BYTES)));
            case BYTES -> new SqlValue(shape, isNull, word(slot.plus(Views.ADDRESS_OFFSET)), get(Encoding.INT32, slot));
            default -> new SqlValue(shape, isNull, word(slot));
        };
        return value.let(block, "value");
    }

    /// Stores a value's parts; its null flag is the caller's business.
    public static void store(Block block, Encoding encoding, Code address, SqlValue value) {
        switch (value.shape().form()) {
            case WIDE -> {
                Code slot = block.let("slot", address);
                putWord(block, slot, value.first());
                putWord(block, slot.plus(Long.BYTES), value.second());
            }
            case BYTES -> {
                Code slot = block.let("slot", address);
                putWord(block, slot, value.second());
                putWord(block, slot.plus(Views.ADDRESS_OFFSET), value.first());
            }
            case BOOLEAN, INTEGER, CODE, FLOAT, DOUBLE -> put(block, encoding, address, value.first());
        }
    }

    /// Row `index` of a vector.
    ///
    /// @param bytes what [Encoding#OFFSETS] count from
    public static SqlValue load(
            Block block, Encoding encoding, Code values, Code bytes, Code index, Shape shape, Code isNull) {
        Code address = values.element(index, encoding.width());
        if (encoding != Encoding.OFFSETS) {
            return load(block, encoding, address, shape, isNull);
        }
        Code slot = block.let("slot", address);
        Code start = block.let("start", get(Encoding.INT32, slot));
        return new SqlValue(
                        shape,
                        isNull,
                        bytes.plus(start),
                        get(Encoding.INT32, slot.plus(Integer.BYTES)).minus(start))
                .let(block, "address");
    }

    private static Code get(Encoding encoding, Code address) {
        return Code.call(Memory.class, "get" + accessor(encoding), address);
    }

    private static String accessor(Encoding encoding) {
        return switch (encoding) {
            case INT8 -> "Byte";
            case INT16 -> "Short";
            case INT32 -> "Int";
            case INT64 -> "Long";
            case FLOAT32 -> "Float";
            case FLOAT64 -> "Double";
            case INT128, OFFSETS, VIEWS -> throw new IllegalArgumentException(encoding + " is not one number");
        };
    }
}
