package dev.ingot.formats.parquet;

import dev.ingot.formats.parquet.Annotation.Simple;
import dev.ingot.formats.parquet.SchemaNode.Repetition;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/// The schema of a file that is written, in the forms that Spark writes. Only the keys of maps are REQUIRED.
final class OutputSchema {
    private static final int INT32_DIGITS = 9;

    /// A node, and the names that lead to it.
    private record Element(SchemaNode node, List<String> path) {}

    private final List<Element> elements = new ArrayList<>();
    private final List<List<String>> leafPaths = new ArrayList<>();
    private final List<FileColumn> stored;
    private final Map<String, String> properties;
    private boolean needsSparkSchema;

    OutputSchema(List<Column> columns) {
        SchemaNode root = group("schema", Repetition.REQUIRED, Simple.NONE, fields(columns));
        list(root, List.of());
        properties = needsSparkSchema ? Map.ofEntries(SparkSchema.property(columns)) : Map.of();
        // What a reader makes of the schema says which levels it expects.
        stored = root.children().stream()
                .map(new SchemaMapping(List.of(), properties)::column)
                .toList();
    }

    List<FileColumn> stored() {
        return stored;
    }

    List<List<String>> leafPaths() {
        return leafPaths;
    }

    Map<String, String> properties() {
        return properties;
    }

    void write(int id, ThriftWriter footer) {
        footer.structs(id, elements, (element, out) -> {
            SchemaNode node = element.node();
            if (node.physical() != null) {
                out.int32(1, node.physical().number());
            }
            if (node.length() > 0) {
                out.int32(2, node.length());
            }
            out.int32(3, node.repetition().number()).string(4, node.name());
            if (node.physical() == null) {
                out.int32(5, node.children().size());
            }
            annotate(node.annotation(), out);
        });
    }

    /// Writes the converted type, for old readers, and the logical type.
    private static void annotate(Annotation annotation, ThriftWriter out) {
        switch (annotation) {
            case Simple.NONE -> {}
            case Simple.UNKNOWN -> out.struct(10, type -> type.member(11));
            case Simple.TEXT -> out.int32(6, 0).struct(10, type -> type.member(1));
            case Simple.MAP -> out.int32(6, 1).struct(10, type -> type.member(2));
            case Simple.LIST -> out.int32(6, 3).struct(10, type -> type.member(3));
            case Simple.DATE -> out.int32(6, 6).struct(10, type -> type.member(6));
            case Annotation.Decimal(int precision, int scale) ->
                out.int32(6, 5)
                        .int32(7, scale)
                        .int32(8, precision)
                        .struct(
                                10,
                                type -> type.struct(
                                        5, decimal -> decimal.int32(1, scale).int32(2, precision)));
            case Annotation.Integral(int bits, boolean signed) ->
                out.int32(6, bits == Byte.SIZE ? 15 : 16)
                        .struct(
                                10,
                                type -> type.struct(
                                        10, integer -> integer.int8(1, bits).bool(2, signed)));
            case Annotation.Timestamp(boolean instant, int unit) ->
                out.int32(6, 10)
                        .struct(
                                10,
                                type -> type.struct(
                                        8, time -> time.bool(1, instant).struct(2, of -> of.member(unit))));
            default -> throw new IllegalArgumentException("no type is written as " + annotation);
        }
    }

    private void list(SchemaNode node, List<String> path) {
        if (path.size() >= SchemaNode.MAX_DEPTH) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "column " + path.getFirst() + " is nested too deeply for Parquet");
        }
        elements.add(new Element(node, path));
        if (node.physical() != null) {
            leafPaths.add(path);
        }
        for (SchemaNode child : node.children()) {
            list(child, Stream.concat(path.stream(), Stream.of(child.name())).toList());
        }
    }

    private List<SchemaNode> fields(List<Column> columns) {
        if (columns.isEmpty()) {
            throw QueryException.unsupported("writing a table or a struct without columns to Parquet");
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<SchemaNode> nodes = new ArrayList<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new QueryException(
                                SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" would be written twice")
                        .withHint("give one of them another name with AS");
            }
            nodes.add(node(column.name(), Repetition.OPTIONAL, column.type()));
        }
        return nodes;
    }

    private SchemaNode node(String name, Repetition repetition, DataType type) {
        return switch (type) {
            case NestedType.StructType(List<Column> fields) -> group(name, repetition, Simple.NONE, fields(fields));
            case NestedType.ArrayType(DataType element) ->
                group(name, repetition, Simple.LIST, repeated("list", node("element", Repetition.OPTIONAL, element)));
            case NestedType.MapType(DataType key, DataType value) ->
                group(
                        name,
                        repetition,
                        Simple.MAP,
                        repeated(
                                "key_value",
                                node("key", Repetition.REQUIRED, key),
                                node("value", Repetition.OPTIONAL, value)));
            default -> {
                needsSparkSchema |= SparkSchema.isNeededFor(type);
                PhysicalType physical = physical(type);
                int length = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY ? Encoding.INT128.width() : 0;
                yield new SchemaNode(name, repetition, physical, length, annotation(type), List.of());
            }
        };
    }

    private static List<SchemaNode> repeated(String name, SchemaNode... parts) {
        return List.of(group(name, Repetition.REPEATED, Simple.NONE, List.of(parts)));
    }

    private static SchemaNode group(
            String name, Repetition repetition, Annotation annotation, List<SchemaNode> children) {
        return new SchemaNode(name, repetition, null, 0, annotation, children);
    }

    private static PhysicalType physical(DataType type) {
        return switch (type.carrier()) {
            case BOOLEAN -> PhysicalType.BOOLEAN;
            case INT -> type == Primitive.VOID ? PhysicalType.BOOLEAN : PhysicalType.INT32;
            case LONG ->
                type instanceof DecimalType decimal && decimal.precision() <= INT32_DIGITS
                        ? PhysicalType.INT32
                        : PhysicalType.INT64;
            case WIDE -> PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case FLOAT -> PhysicalType.FLOAT;
            case DOUBLE -> PhysicalType.DOUBLE;
            default -> PhysicalType.BYTE_ARRAY;
        };
    }

    private static Annotation annotation(DataType type) {
        return switch (type) {
            case Primitive.TINYINT -> new Annotation.Integral(Byte.SIZE, true);
            case Primitive.SMALLINT -> new Annotation.Integral(Short.SIZE, true);
            case Primitive.VOID -> Simple.UNKNOWN;
            case Primitive.STRING -> Simple.TEXT;
            case Primitive.DATE -> Simple.DATE;
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                new Annotation.Timestamp(type == Primitive.TIMESTAMP, 2);
            case DecimalType(int precision, int scale) -> new Annotation.Decimal(precision, scale);
            default -> Simple.NONE;
        };
    }
}
