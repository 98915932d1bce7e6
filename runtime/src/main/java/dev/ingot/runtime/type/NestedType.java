package dev.ingot.runtime.type;

import dev.ingot.runtime.error.StatedLimit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A type whose values hold other values.
public sealed interface NestedType extends DataType {
    @Override
    default Carrier carrier() {
        return Carrier.BYTES;
    }

    @Override
    default String compactName() {
        return this instanceof StructType(List<Column> fields)
                ? fields.stream()
                        .map(field -> field.name() + ":" + field.type().compactName())
                        .collect(Collectors.joining(",", "struct<", ">"))
                : children().stream()
                        .map(DataType::compactName)
                        .collect(Collectors.joining(",", this instanceof MapType ? "map<" : "array<", ">"));
    }

    /// The type of an array's element or a struct's field at `index`. A map is a struct of two arrays.
    default DataType part(int index) {
        return switch (this) {
            case ArrayType(DataType element) -> element;
            case MapType(DataType key, DataType value) -> new ArrayType(index == 0 ? key : value);
            case StructType(List<Column> fields) -> fields.get(index).type();
        };
    }

    /// An array's element type, a map's key and value types, or the types of a struct's fields.
    default List<DataType> children() {
        return switch (this) {
            case ArrayType(DataType element) -> List.of(element);
            case MapType(DataType key, DataType value) -> List.of(key, value);
            case StructType(List<Column> fields) ->
                fields.stream().map(Column::type).toList();
        };
    }

    default NestedType withChildren(List<DataType> children) {
        return switch (this) {
            case ArrayType _ -> new ArrayType(children.getFirst());
            case MapType _ -> new MapType(children.getFirst(), children.getLast());
            case StructType(List<Column> fields) ->
                new StructType(IntStream.range(0, fields.size())
                        .mapToObj(field -> new Column(fields.get(field).name(), children.get(field)))
                        .toList());
        };
    }

    /// Whether `type` or any type inside it passes `test`.
    static boolean contains(DataType type, Predicate<DataType> test) {
        return test.test(type)
                || (type instanceof NestedType nested
                        && nested.children().stream().anyMatch(child -> contains(child, test)));
    }

    static boolean holdsMap(DataType type) {
        return contains(type, MapType.class::isInstance);
    }

    /// Whether both are arrays, maps, or structs of as many fields, and each pair of their children passes `test`.
    static boolean correspond(DataType one, DataType other, BiPredicate<DataType, DataType> test) {
        if (!(one instanceof NestedType first
                && other instanceof NestedType second
                && one.getClass() == other.getClass())) {
            return false;
        }
        List<DataType> firsts = first.children();
        List<DataType> seconds = second.children();
        return firsts.size() == seconds.size()
                && IntStream.range(0, firsts.size())
                        .allMatch(child -> test.test(firsts.get(child), seconds.get(child)));
    }

    /// Whether they are one type but for the names of fields.
    static boolean differOnlyInNames(DataType one, DataType other) {
        return one.equals(other) || correspond(one, other, NestedType::differOnlyInNames);
    }

    /// How many types there are in one that lies `level` deep. Types share parts, so a few steps can make a vast one.
    private static int checkSize(DataType type, int level) {
        int parts = 1;
        if (type instanceof NestedType nested) {
            StatedLimit.TYPE_LEVELS.check(level + 1);
            parts += checkSize(nested.children(), level + 1);
        }
        return parts;
    }

    private static int checkSize(List<DataType> types, int level) {
        int parts = 0;
        for (DataType type : types) {
            parts += checkSize(type, level);
            StatedLimit.TYPE_PARTS.check(parts);
        }
        return parts;
    }

    record ArrayType(DataType element) implements NestedType {
        public ArrayType {
            checkSize(element, 1);
        }

        @Override
        public String sql() {
            return "ARRAY<" + element.sql() + ">";
        }
    }

    record MapType(DataType key, DataType value) implements NestedType {
        public MapType {
            checkSize(List.of(key, value), 1);
        }

        @Override
        public String sql() {
            return "MAP<" + key.sql() + ", " + value.sql() + ">";
        }
    }

    record StructType(List<Column> fields) implements NestedType {
        public StructType {
            checkSize(fields.stream().map(Column::type).toList(), 1);
        }

        /// The fields' names for what looks them up by name. Those that repeat are numbered, as in `a_0` and `a_1`.
        public List<String> distinctNames() {
            List<String> names = fields.stream().map(Column::name).collect(Collectors.toCollection(ArrayList::new));
            Set<String> taken = new HashSet<>();
            Map<String, Integer> repeated = new HashMap<>();
            for (String name : names) {
                if (!taken.add(name)) {
                    repeated.put(name, -1);
                }
            }
            names.replaceAll(name -> {
                String distinct = name;
                while (repeated.containsKey(name) && !taken.add(distinct)) {
                    distinct = name + "_" + repeated.merge(name, 1, Integer::sum);
                }
                return distinct;
            });
            return names;
        }

        @Override
        public String sql() {
            return fields.stream()
                    .map(field -> field.name() + ": " + field.type().sql())
                    .collect(Collectors.joining(", ", "STRUCT<", ">"));
        }
    }
}
