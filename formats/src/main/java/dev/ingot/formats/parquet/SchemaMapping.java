package dev.ingot.formats.parquet;

import dev.ingot.formats.parquet.FileColumn.Group;
import dev.ingot.formats.parquet.FileColumn.Leaf;
import dev.ingot.formats.parquet.FileColumn.Refused;
import dev.ingot.formats.parquet.SchemaNode.Repetition;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes columns of the nodes of a schema, by the format's rules for the forms that lists and maps have had.
final class SchemaMapping {
    static final int TYPE_ORDER = 1;

    private final List<Integer> orders;
    private final Calendars calendars;
    private final Map<Integer, DataType> declared;
    private int leaves;

    /// @param orders for each leaf, the order that its statistics follow
    /// @param properties the file's
    SchemaMapping(List<Integer> orders, Map<String, String> properties) {
        this.orders = orders;
        this.calendars = Calendars.of(properties);
        this.declared = SparkSchema.declaredLeaves(properties);
    }

    /// The next top-level column.
    FileColumn column(SchemaNode node) {
        return field(node, 0, 0);
    }

    /// The levels are those of the node's parent.
    private FileColumn field(SchemaNode node, int definition, int repetition) {
        return switch (node.repetition()) {
            case REQUIRED -> value(node, definition, repetition);
            case OPTIONAL -> value(node, definition + 1, repetition);
            case REPEATED -> array(value(node, definition + 1, repetition + 1), definition, repetition + 1);
        };
    }

    /// One occurrence of a node, whose own repetition is already counted in the levels.
    private FileColumn value(SchemaNode node, int definition, int repetition) {
        PhysicalType physical = node.physical();
        if (physical != null) {
            return leaf(node, physical, definition, repetition);
        }
        List<SchemaNode> children = node.children();
        if (children.isEmpty()) {
            return new Refused(Primitive.BINARY, "a group without fields");
        }
        SchemaNode entry = children.getFirst();
        if (children.size() == 1 && entry.repetition() == Repetition.REPEATED) {
            int parts = entry.children().size();
            if (node.annotation() == Annotation.Simple.MAP && parts == 2) {
                List<FileColumn> pair = fields(entry, definition + 1, repetition + 1);
                NestedType type = new NestedType.MapType(
                        pair.getFirst().type(), pair.getLast().type());
                return group(type, definition, repetition + 1, pair);
            }
            // A map without values is the array of its keys.
            if (node.annotation() == Annotation.Simple.LIST
                    || (node.annotation() == Annotation.Simple.MAP && parts == 1)) {
                FileColumn element = isElement(entry, node)
                        ? value(entry, definition + 1, repetition + 1)
                        : field(entry.children().getFirst(), definition + 1, repetition + 1);
                return array(element, definition, repetition + 1);
            }
        }
        List<FileColumn> fields = fields(node, definition, repetition);
        List<Column> named = IntStream.range(0, fields.size())
                .mapToObj(field ->
                        new Column(children.get(field).name(), fields.get(field).type()))
                .toList();
        return group(new NestedType.StructType(named), definition, repetition, fields);
    }

    /// In the older lists of two levels, the repeated node is itself the element.
    private static boolean isElement(SchemaNode entry, SchemaNode list) {
        return entry.children().size() != 1
                || entry.children().getFirst().repetition() == Repetition.REPEATED
                || entry.name().equals("array")
                || entry.name().equals(list.name() + "_tuple");
    }

    private List<FileColumn> fields(SchemaNode node, int definition, int repetition) {
        List<FileColumn> fields = new ArrayList<>();
        for (SchemaNode child : node.children()) {
            fields.add(field(child, definition, repetition));
        }
        return fields;
    }

    private static FileColumn array(FileColumn element, int definition, int repetition) {
        return group(new NestedType.ArrayType(element.type()), definition, repetition, List.of(element));
    }

    private static FileColumn group(NestedType type, int definition, int repetition, List<FileColumn> parts) {
        for (FileColumn part : parts) {
            if (part instanceof Refused refused) {
                return new Refused(type, refused.feature());
            }
        }
        return new Group(type, definition, repetition, parts);
    }

    /// A leaf that has no SQL type shows as BINARY, so that the other columns of its file can be read.
    private FileColumn leaf(SchemaNode node, PhysicalType physical, int definition, int repetition) {
        int index = leaves++;
        DataType stored = SqlTypes.of(physical, node.length(), node.annotation());
        if (stored == null) {
            Object meaning = node.annotation() instanceof Annotation.Foreign(String name) ? name : node.annotation();
            return new Refused(Primitive.BINARY, "the type " + meaning + " on " + physical);
        }
        DataType meant = declared.getOrDefault(index, stored);
        boolean fits = meant == Primitive.VOID
                ? physical == PhysicalType.BOOLEAN
                : stored.isIntegral() && stored.carrier() == meant.carrier();
        DataType type = fits ? meant : stored;
        return new Leaf(
                type,
                index,
                definition,
                repetition,
                physical,
                physical == PhysicalType.FIXED_LEN_BYTE_ARRAY ? node.length() : physical.length(),
                Conversion.of(physical, node.annotation()),
                valid(type, physical),
                index < orders.size() && orders.get(index) == TYPE_ORDER);
    }

    private @Nullable Range valid(DataType type, PhysicalType physical) {
        return switch (type) {
            case Primitive.TINYINT -> new Range(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case Primitive.SMALLINT -> new Range(Short.MIN_VALUE, Short.MAX_VALUE);
            case Primitive.DATE, Primitive.TIMESTAMP -> calendars.unambiguous(physical);
            case DecimalType(int precision, var _)
            when type.carrier() == Carrier.LONG -> {
                long largest = PowersOfTen.low(precision) - 1;
                yield new Range(-largest, largest);
            }
            default -> null;
        };
    }
}
