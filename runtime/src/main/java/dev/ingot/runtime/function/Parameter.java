package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// What an overload takes in one place: a single type, or any of a [TypeClass].
sealed interface Parameter permits Parameter.Exactly, TypeClass {
    /// The type that an operand is cast to, if the parameter can take it.
    Optional<DataType> targetFor(DataType operand);

    record Exactly(DataType type) implements Parameter {
        @Override
        public Optional<DataType> targetFor(DataType operand) {
            return Casts.isImplicit(operand, type) ? Optional.of(type) : Optional.empty();
        }
    }

    static Parameter parse(String name) {
        for (TypeClass typeClass : TypeClass.values()) {
            if (typeClass.name().equals(name)) {
                return typeClass;
            }
        }
        return new Exactly(Primitive.valueOf(name));
    }
}
