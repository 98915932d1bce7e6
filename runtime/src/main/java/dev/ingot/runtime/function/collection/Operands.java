package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;

/// What bind steps ask of operands of nested types.
final class Operands {
    private Operands() {}

    static DataType element(CallSite call, int index) {
        return ((NestedType.ArrayType) call.type(index)).element();
    }

    /// How the first operand holds its elements.
    static Encoding encoding(CallSite call) {
        return PackedArray.encoding(element(call, 0));
    }

    static NestedType.MapType map(CallSite call, int index) {
        return (NestedType.MapType) call.type(index);
    }

    /// The order of the elements of the first operand, which must have one.
    static ValueOrder elementOrder(CallSite call) {
        if (NestedType.holdsMap(element(call, 0))) {
            throw call.mismatch().withHint("maps cannot be compared");
        }
        return new ValueOrder(element(call, 0));
    }

    /// Whether a method can take a value of the type as a `long`, and compare it to a slot as one.
    static boolean isInteger(DataType type) {
        return type.carrier() == Carrier.INT || type.carrier() == Carrier.LONG;
    }

    static void require(CallSite call, int index, DataType type) {
        if (!call.type(index).equals(type)) {
            throw call.mismatch();
        }
    }
}
