package dev.ingot.runtime.nested;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The layout of one struct type, or of one map type as the struct of its keys and values.
///
/// ```
/// | validity: a bit a field | a slot a field | bytes |
/// ```
///
/// A slot holds the field in its plain encoding. For a string or a nested value it holds two 4-byte integers: the
/// offset from the struct's start, and the length.
public final class PackedStruct {
    private static final int SPAN_BYTES = 2 * Integer.BYTES;

    private final List<DataType> types;
    private final Encoding[] encodings;
    private final int[] offsets;

    public PackedStruct(List<DataType> types) {
        this.types = List.copyOf(types);
        this.encodings = types.stream().map(PackedArray::encoding).toArray(Encoding[]::new);
        this.offsets = new int[encodings.length + 1];
        offsets[0] = (encodings.length + 7) >>> 3;
        for (int field = 0; field < encodings.length; field++) {
            Encoding encoding = encodings[field];
            offsets[field + 1] = offsets[field] + (encoding == Encoding.OFFSETS ? SPAN_BYTES : encoding.width());
        }
    }

    /// The layout of a struct or a map.
    public static PackedStruct of(NestedType type) {
        return new PackedStruct(
                type instanceof NestedType.StructType ? type.children() : List.of(type.part(0), type.part(1)));
    }

    /// As [#of], or null for a type that is neither.
    public static @Nullable PackedStruct ofAny(DataType type) {
        return type instanceof NestedType nested && !(type instanceof NestedType.ArrayType) ? of(nested) : null;
    }

    public List<DataType> types() {
        return types;
    }

    public int fields() {
        return encodings.length;
    }

    /// [Encoding#OFFSETS] stands for a field that is read by [#address] and [#length].
    public Encoding encoding(int field) {
        return encodings[field];
    }

    /// Where a field's slot lies, from the struct's start.
    public int offset(int field) {
        return offsets[field];
    }

    /// The bytes of the validity and the slots.
    int fixedBytes() {
        return offsets[encodings.length];
    }

    public static boolean isNull(long struct, int field) {
        return (Memory.getByte(struct + (field >>> 3)) & (1 << (field & 7))) == 0;
    }

    /// Where the string or nested value starts whose slot is at `offset`.
    public static long address(long struct, int offset) {
        return struct + Memory.getInt(struct + offset);
    }

    public static int length(long struct, int offset) {
        return Memory.getInt(struct + offset + Integer.BYTES);
    }
}
