package dev.ingot.runtime.type;

import java.util.List;
import java.util.stream.Collectors;

/// A type whose values hold other values.
public sealed interface NestedType extends DataType {
    @Override
    default Carrier carrier() {
        return Carrier.NESTED;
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
