package dev.ingot.runtime.type;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// A type whose values hold other values.
public sealed interface NestedType extends DataType {
    @Override
    default Carrier carrier() {
        return Carrier.BYTES;
    }

    /// The type of an array's element or a struct's field at `index`. A map is a struct of two arrays.
    default DataType part(int index) {
        return switch (this) {
            case ArrayType(DataType element) -> element;
            case MapType(DataType key, DataType value) -> new ArrayType(index == 0 ? key : value);
            case StructType(List<Column> fields) -> fields.get(index).type();
        };
    }

    /// Whether `type` or any type inside it passes `test`.
    static boolean contains(DataType type, Predicate<DataType> test) {
        return test.test(type)
                || switch (type) {
                    case ArrayType(DataType element) -> contains(element, test);
                    case MapType(DataType key, DataType value) -> contains(key, test) || contains(value, test);
                    case StructType(List<Column> fields) ->
                        fields.stream().anyMatch(field -> contains(field.type(), test));
                    default -> false;
                };
    }

    record ArrayType(DataType element) implements NestedType {
        @Override
        public String sql() {
            return "ARRAY<" + element.sql() + ">";
        }
    }

    record MapType(DataType key, DataType value) implements NestedType {
        @Override
        public String sql() {
            return "MAP<" + key.sql() + ", " + value.sql() + ">";
        }
    }

    record StructType(List<Column> fields) implements NestedType {
        @Override
        public String sql() {
            return fields.stream()
                    .map(field -> field.name() + ": " + field.type().sql())
                    .collect(Collectors.joining(", ", "STRUCT<", ">"));
        }
    }
}
