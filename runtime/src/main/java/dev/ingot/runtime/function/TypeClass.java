package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// A set of types that one overload takes as they are. As a number, NULL or a string is a DOUBLE.
enum TypeClass implements Parameter {
    ANY,
    NUMERIC,
    INTERVAL,
    ARRAY,
    MAP,
    STRUCT;

    @Override
    public Optional<DataType> targetFor(DataType operand) {
        if (contains(operand)) {
            return Optional.of(operand);
        }
        boolean untyped = operand == Primitive.VOID || operand == Primitive.STRING;
        return untyped && this == NUMERIC ? Optional.of(Primitive.DOUBLE) : Optional.empty();
    }

    private boolean contains(DataType type) {
        return switch (this) {
            case ANY -> true;
            case ARRAY -> type instanceof NestedType.ArrayType;
            case MAP -> type instanceof NestedType.MapType;
            case STRUCT -> type instanceof NestedType.StructType;
            case NUMERIC -> type.isNumeric();
            case INTERVAL -> type instanceof IntervalType;
        };
    }
}
