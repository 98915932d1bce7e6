package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;

/// Turns the numbers of a type, which is DOUBLE or is carried as an integer, into signed words that have their order,
/// and back.
public record NumberKeys(DataType type) {
    /// The key of a cell's word. It is its own inverse.
    long flip(long word) {
        return type.isFloating() ? word ^ ((word >> 63) & Long.MAX_VALUE) : word;
    }

    double toDouble(long key) {
        if (type instanceof DecimalType decimal) {
            return Doubles.ofDecimal(key, key >> 63, decimal.scale());
        }
        return type.isFloating() ? Double.longBitsToDouble(flip(key)) : (double) key;
    }

    void push(NestedWriter writer, long key) {
        writer.pushLong(flip(key));
    }

    @Override
    public String toString() {
        return type.sql();
    }
}
