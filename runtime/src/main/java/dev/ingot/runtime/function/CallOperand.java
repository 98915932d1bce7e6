package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/// What is known of an operand when its call is bound.
///
/// @param value the value of a constant, held as [DataType] describes
public record CallOperand(
        DataType type, boolean isConstant, @Nullable Object value) {
    public static CallOperand variable(DataType type) {
        return new CallOperand(type, false, null);
    }

    public static CallOperand constant(DataType type, @Nullable Object value) {
        return new CallOperand(type, true, value);
    }
}
