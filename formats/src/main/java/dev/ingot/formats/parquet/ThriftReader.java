package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/// Pulls values out of Thrift's compact protocol, in which Parquet writes its footers and page headers.
///
/// ```java
/// for (int field = in.struct(); field != 0; field = in.next(field)) {
///     switch (field) { case 1 -> size = in.size(); default -> in.skip(); }
/// }
/// ```
///
/// Generated Thrift classes would build objects for every field, and allocate whatever length a damaged file claims.
final class ThriftReader {
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int BYTE = 3;
    private static final int I16 = 4;
    static final int I32 = 5;
    static final int I64 = 6;
    private static final int DOUBLE = 7;
    static final int BINARY = 8;
    static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    static final int STRUCT = 12;
    private static final int UUID = 13;

    private static final int MAX_DEPTH = 32;

    private final byte[] bytes;
    private int position;
    private boolean exhausted;

    /// The type of the value that comes next.
    private int type = STRUCT;

    ThriftReader(byte[] bytes) {
        this.bytes = bytes;
    }

    int position() {
        return position;
    }

    /// Whether reading failed for want of more bytes.
    boolean exhausted() {
        return exhausted;
    }

    /// Enters a struct, and returns the id of its first field or 0.
    int struct() {
        expect(type == STRUCT);
        return next(0);
    }

    /// The id of the field after `previous`, whose value has been read, or 0 at the struct's end.
    int next(int previous) {
        int header = unsignedByte();
        if (header == 0) {
            return 0;
        }
        type = header & 0xF;
        int id = header >>> 4 == 0 ? (short) zigzag() : previous + (header >>> 4);
        expect(id > 0);
        return id;
    }

    boolean bool() {
        expect(type == TRUE || type == FALSE);
        return type == TRUE;
    }

    /// A boolean in a list, where it takes a byte.
    boolean listedBool() {
        expect(type == TRUE || type == FALSE);
        return unsignedByte() == TRUE;
    }

    long int64() {
        if (type == BYTE) {
            return (byte) unsignedByte();
        }
        expect(type >= I16 && type <= I64);
        return zigzag();
    }

    int int32() {
        long value = int64();
        expect(value == (int) value);
        return (int) value;
    }

    /// A 32-bit integer that is not negative.
    int size() {
        int value = int32();
        expect(value >= 0);
        return value;
    }

    byte[] binary() {
        expect(type == BINARY);
        int start = advance(varint());
        return Arrays.copyOfRange(bytes, start, position);
    }

    String string() {
        return new String(binary(), StandardCharsets.UTF_8);
    }

    <T> List<T> list(Function<ThriftReader, T> element) {
        expect(type == LIST);
        int count = listHeader();
        int elementType = type;
        List<T> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            type = elementType;
            elements.add(element.apply(this));
        }
        return elements;
    }

    /// One field of a struct, which must be there. The others are skipped.
    <T> T field(int id, Function<ThriftReader, T> value) {
        T found = null;
        for (int field = struct(); field != 0; field = next(field)) {
            if (field == id) {
                found = value.apply(this);
            } else {
                skip();
            }
        }
        expect(found != null);
        return Objects.requireNonNull(found);
    }

    /// Which member of a union is set, or 0. Its value is skipped.
    int member() {
        int member = 0;
        for (int field = struct(); field != 0; field = next(field)) {
            member = field;
            skip();
        }
        return member;
    }

    void skip() {
        skip(type, 0);
    }

    private void skip(int skipped, int depth) {
        switch (skipped) {
            case TRUE, FALSE -> {}
            case I16, I32, I64 -> varint();
            case BINARY -> advance(varint());
            case BYTE -> advance(1);
            case DOUBLE -> advance(Double.BYTES);
            case UUID -> advance(2 * Long.BYTES);
            default -> skipContainer(skipped, depth + 1);
        }
    }

    private void skipContainer(int container, int depth) {
        expect(depth < MAX_DEPTH);
        switch (container) {
            case STRUCT -> {
                for (int field = next(0); field != 0; field = next(field)) {
                    skip(type, depth);
                }
            }
            case LIST, SET -> {
                int count = listHeader();
                int elementType = type;
                for (int i = 0; i < count; i++) {
                    skipElement(elementType, depth);
                }
            }
            case MAP -> {
                long count = varint();
                int types = count == 0 ? 0 : unsignedByte();
                for (long i = 0; i < count; i++) {
                    skipElement(types >>> 4, depth);
                    skipElement(types & 0xF, depth);
                }
            }
            default -> expect(false);
        }
    }

    /// A boolean takes a byte in a container, and none in a struct.
    private void skipElement(int elementType, int depth) {
        skip(elementType == TRUE || elementType == FALSE ? BYTE : elementType, depth);
    }

    private int listHeader() {
        int header = unsignedByte();
        long count = header >>> 4 == 0xF ? varint() : header >>> 4;
        require(count);
        type = header & 0xF;
        return (int) count;
    }

    private long zigzag() {
        return Varints.signed(varint());
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = unsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
            expect(shift < Long.SIZE - 7);
        }
    }

    private int unsignedByte() {
        return bytes[advance(1)] & 0xFF;
    }

    private int advance(long count) {
        require(count);
        int start = position;
        position += (int) count;
        return start;
    }

    private void require(long count) {
        if (count < 0 || count > bytes.length - position) {
            exhausted = true;
            throw FileErrors.damaged("its metadata ends too soon");
        }
    }

    static void expect(boolean wellFormed) {
        if (!wellFormed) {
            throw FileErrors.damaged("its metadata is malformed");
        }
    }
}
