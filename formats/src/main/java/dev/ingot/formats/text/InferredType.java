package dev.ingot.formats.text;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import org.jspecify.annotations.Nullable;

/// The type that a column's values have been found to need.
///
/// @param numbers what they have in common, if they are numbers
public record InferredType(DataType type, @Nullable NumberProfile numbers) {
    public static final InferredType TEXT = new InferredType(Primitive.STRING, null);

    /// The type for the values of two files: the one that they would get in a single file.
    public InferredType merge(InferredType other) {
        if (numbers != null && other.numbers != null) {
            NumberProfile all = new NumberProfile();
            all.merge(numbers);
            all.merge(other.numbers);
            return new InferredType(all.type(), all);
        }
        DataType mixed = type.isDateTime() && other.type.isDateTime() ? Primitive.TIMESTAMP : Primitive.STRING;
        return new InferredType(type.equals(other.type) ? type : mixed, null);
    }
}
