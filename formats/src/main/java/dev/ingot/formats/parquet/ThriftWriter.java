package dev.ingot.formats.parquet;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/// Writes Thrift's compact protocol. Each method with an `id` writes a field of the current struct, and ids must rise.
final class ThriftWriter {
    private static final int LONGEST_SHORT_FORM = 14;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int previous;

    private ThriftWriter() {}

    /// The bytes of a struct.
    static byte[] of(Consumer<ThriftWriter> fields) {
        ThriftWriter writer = new ThriftWriter();
        writer.body(fields);
        return writer.out.toByteArray();
    }

    ThriftWriter bool(int id, boolean value) {
        return header(id, value ? ThriftReader.TRUE : ThriftReader.FALSE);
    }

    ThriftWriter int8(int id, int value) {
        header(id, ThriftReader.BYTE).out.write(value);
        return this;
    }

    ThriftWriter int32(int id, int value) {
        return header(id, ThriftReader.I32).zigzag(value);
    }

    ThriftWriter int64(int id, long value) {
        return header(id, ThriftReader.I64).zigzag(value);
    }

    ThriftWriter binary(int id, byte[] value) {
        return header(id, ThriftReader.BINARY).sized(value);
    }

    ThriftWriter string(int id, String value) {
        return binary(id, value.getBytes(StandardCharsets.UTF_8));
    }

    ThriftWriter struct(int id, Consumer<ThriftWriter> fields) {
        return header(id, ThriftReader.STRUCT).body(fields);
    }

    /// A member of a union that has no fields of its own.
    ThriftWriter member(int id) {
        return struct(id, _ -> {});
    }

    <T> ThriftWriter structs(int id, List<T> elements, BiConsumer<T, ThriftWriter> fields) {
        return list(id, ThriftReader.STRUCT, elements, element -> body(writer -> fields.accept(element, writer)));
    }

    <T> ThriftWriter bools(int id, List<T> elements, Predicate<T> value) {
        return list(
                id,
                ThriftReader.TRUE,
                elements,
                element -> out.write(value.test(element) ? ThriftReader.TRUE : ThriftReader.FALSE));
    }

    <T> ThriftWriter int32s(int id, List<T> elements, ToIntFunction<T> value) {
        return list(id, ThriftReader.I32, elements, element -> zigzag(value.applyAsInt(element)));
    }

    <T> ThriftWriter int64s(int id, List<T> elements, ToLongFunction<T> value) {
        return list(id, ThriftReader.I64, elements, element -> zigzag(value.applyAsLong(element)));
    }

    <T> ThriftWriter binaries(int id, List<T> elements, Function<T, byte[]> value) {
        return list(id, ThriftReader.BINARY, elements, element -> sized(value.apply(element)));
    }

    private <T> ThriftWriter list(int id, int type, List<T> elements, Consumer<T> element) {
        header(id, ThriftReader.LIST);
        out.write(Math.min(elements.size(), LONGEST_SHORT_FORM + 1) << 4 | type);
        if (elements.size() > LONGEST_SHORT_FORM) {
            varint(elements.size());
        }
        elements.forEach(element);
        return this;
    }

    private ThriftWriter body(Consumer<ThriftWriter> fields) {
        int outer = previous;
        previous = 0;
        fields.accept(this);
        out.write(0);
        previous = outer;
        return this;
    }

    private ThriftWriter header(int id, int type) {
        if (id <= previous || id - previous > 0xF) {
            throw new IllegalArgumentException("field " + id + " cannot follow field " + previous);
        }
        out.write((id - previous) << 4 | type);
        previous = id;
        return this;
    }

    private ThriftWriter sized(byte[] value) {
        varint(value.length);
        out.writeBytes(value);
        return this;
    }

    private ThriftWriter zigzag(long value) {
        varint(Varints.zigzag(value));
        return this;
    }

    private void varint(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }
}
