package dev.ingot.runtime.nested;

import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Reads a map, which is a struct of two arrays of one length.
public final class PackedMap {
    /// The same for every map, since both fields are spans.
    public static final PackedStruct LAYOUT = new PackedStruct(List.of(Primitive.BINARY, Primitive.BINARY));

    private static final int KEYS = LAYOUT.offset(0);
    private static final int VALUES = LAYOUT.offset(1);

    private PackedMap() {}

    public static long keys(long map) {
        return PackedStruct.address(map, KEYS);
    }

    public static long values(long map) {
        return PackedStruct.address(map, VALUES);
    }

    public static int count(long map) {
        return PackedArray.count(keys(map));
    }
}
