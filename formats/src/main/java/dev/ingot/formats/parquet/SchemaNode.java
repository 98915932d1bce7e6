package dev.ingot.formats.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A node of a file's schema: a leaf with a physical type, or a group with children.
///
/// @param length the bytes in a FIXED_LEN_BYTE_ARRAY
record SchemaNode(
        String name,
        Repetition repetition,
        @Nullable PhysicalType physical,
        int length,
        Annotation annotation,
        List<SchemaNode> children) {
    static final int MAX_DEPTH = 100;

    enum Repetition {
        REQUIRED,
        OPTIONAL,
        REPEATED;

        @SuppressWarnings("EnumOrdinal") // They are declared in the order of the format's numbers.
        int number() {
            return ordinal();
        }
    }

    /// A node as the footer lists it, depth first, still without its children.
    private record Element(SchemaNode node, int childCount) {}

    static SchemaNode readTree(ThriftReader in) {
        Iterator<Element> elements = in.list(SchemaNode::readElement).iterator();
        SchemaNode root = assemble(elements, 0);
        ThriftReader.expect(!elements.hasNext());
        return root;
    }

    private static SchemaNode assemble(Iterator<Element> elements, int depth) {
        ThriftReader.expect(elements.hasNext() && depth < MAX_DEPTH);
        Element element = elements.next();
        SchemaNode node = element.node();
        List<SchemaNode> children = new ArrayList<>();
        while (children.size() < element.childCount()) {
            children.add(assemble(elements, depth + 1));
        }
        return children.isEmpty()
                ? node
                : new SchemaNode(node.name, node.repetition, null, 0, node.annotation, children);
    }

    private static Element readElement(ThriftReader in) {
        PhysicalType physical = null;
        Annotation logical = Annotation.Simple.NONE;
        String name = "";
        int length = 0;
        int repetition = 0;
        int childCount = 0;
        int converted = -1;
        int scale = 0;
        int precision = 0;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> physical = PhysicalType.read(in);
                case 2 -> length = in.int32();
                case 3 -> repetition = in.size();
                case 4 -> name = in.string();
                case 5 -> childCount = in.size();
                case 6 -> converted = in.int32();
                case 7 -> scale = in.int32();
                case 8 -> precision = in.int32();
                case 10 -> logical = Annotation.readLogicalType(in);
                default -> in.skip();
            }
        }
        ThriftReader.expect(repetition < Repetition.values().length);
        ThriftReader.expect(physical != PhysicalType.FIXED_LEN_BYTE_ARRAY || length > 0);
        Annotation annotation =
                logical == Annotation.Simple.NONE ? Annotation.ofConvertedType(converted, precision, scale) : logical;
        return new Element(
                new SchemaNode(name, Repetition.values()[repetition], physical, length, annotation, List.of()),
                childCount);
    }

    /// How many column chunks each row group has for this node.
    int leaves() {
        int leaves = physical == null ? 0 : 1;
        for (SchemaNode child : children) {
            leaves += child.leaves();
        }
        return leaves;
    }
}
