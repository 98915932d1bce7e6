package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Reads lists, structs and maps. Their values are packed once, from the leaves up, and no buffer stays borrowed.
final class NestedImport implements ColumnImport {
    private final Field field;
    private final List<NestedImport.Child> children;
    private final NestedType type;
    private final Allocator owner;

    private record Child(String name, ColumnImport reader) {
        DataType type() {
            return reader.layout().type();
        }
    }

    NestedImport(Field field, Function<Field, ColumnImport> importer, Allocator owner) {
        boolean isMap = field.getType() instanceof ArrowType.Map;
        boolean isStruct = field.getType() instanceof ArrowType.Struct;
        List<Field> fields = field.getChildren();
        if (!isStruct
                && (fields.size() != 1
                        || (isMap && fields.getFirst().getChildren().size() != 2))) {
            throw ArrowTypes.unsupported(field, " with these children");
        }
        this.field = field;
        this.owner = owner;
        this.children = (isMap ? fields.getFirst().getChildren() : fields)
                .stream()
                        .map(child -> new Child(child.getName(), importer.apply(child)))
                        .toList();
        if (isStruct) {
            type = new NestedType.StructType(children.stream()
                    .map(child -> new Column(child.name(), child.type()))
                    .toList());
        } else {
            DataType first = children.getFirst().type();
            type = isMap ? new NestedType.MapType(first, children.getLast().type()) : new NestedType.ArrayType(first);
        }
    }

    static boolean suits(Field field) {
        return switch (field.getType()) {
            case ArrowType.List _,
                    ArrowType.LargeList _,
                    ArrowType.FixedSizeList _,
                    ArrowType.Struct _,
                    ArrowType.Map _ -> true;
            default -> false;
        };
    }

    @Override
    public ColumnFormat layout() {
        return ColumnFormat.plain(type);
    }

    @Override
    public StoredColumn adopt(CheckedVector vector) {
        try (Loan loan = new Loan()) {
            return StoredColumn.of(
                    pack(new CheckedVector(vector.column(), vector.vector(), vector.rows(), loan), owner));
        }
    }

    private ColumnVector pack(CheckedVector vector, Allocator target) {
        try (Allocator scratch = owner.child()) {
            int rows = vector.rows();
            Arena arena = new Arena(target);
            long validity = vector.validity();
            ColumnVector packed = new ColumnVector(
                    Encoding.VIEWS,
                    arena.allocate((long) rows * Views.BYTES),
                    validity == 0 ? 0 : arena.copyOf(validity, (int) Bitmaps.bytesFor(rows)));
            NestedWriter writer = new NestedWriter(arena);
            IntConsumer pushRow = type instanceof NestedType.StructType
                    ? structs(vector, writer, scratch)
                    : lists(vector, writer, scratch);
            for (int row = 0; row < rows; row++) {
                long view = packed.values() + (long) row * Views.BYTES;
                if (packed.isNull(row)) {
                    Views.put(view, 0, 0);
                } else {
                    pushRow.accept(row);
                    writer.popTo(view);
                }
            }
            return packed;
        }
    }

    private IntConsumer structs(CheckedVector vector, NestedWriter writer, Allocator scratch) {
        List<ColumnVector> fields = read(vector, vector.vector().getChildrenFromFields(), vector.rows(), scratch);
        PackedStruct layout = PackedStruct.of(type);
        return row -> {
            for (ColumnVector values : fields) {
                writer.push(values, row);
            }
            writer.endStruct(layout);
        };
    }

    private IntConsumer lists(CheckedVector vector, NestedWriter writer, Allocator scratch) {
        FieldVector child = vector.vector().getChildrenFromFields().getFirst();
        boolean isMap = type instanceof NestedType.MapType;
        IntUnaryOperator start = starts(vector, child.getValueCount());
        List<ColumnVector> parts =
                read(vector, isMap ? child.getChildrenFromFields() : List.of(child), child.getValueCount(), scratch);
        List<Encoding> encodings =
                children.stream().map(each -> PackedArray.encoding(each.type())).toList();
        PackedStruct layout = isMap ? PackedStruct.of(type) : null;
        return row -> {
            for (int part = 0; part < parts.size(); part++) {
                int mark = writer.height();
                for (int index = start.applyAsInt(row); index < start.applyAsInt(row + 1); index++) {
                    if (isMap && part == 0 && parts.getFirst().isNull(index)) {
                        throw vector.invalid("has a map with a NULL key in row " + row);
                    }
                    writer.push(parts.get(part), index);
                }
                writer.endArray(mark, encodings.get(part));
            }
            if (layout != null) {
                writer.endStruct(layout);
            }
        };
    }

    /// Where each list starts among the `elements`, and so where the one before it ends.
    private IntUnaryOperator starts(CheckedVector vector, int elements) {
        if (field.getType() instanceof ArrowType.FixedSizeList fixed) {
            int size = fixed.getListSize();
            if (size < 0 || (long) size * vector.rows() > elements) {
                throw vector.invalid("has " + elements + " elements for " + vector.rows() + " lists of " + size);
            }
            return row -> row * size;
        }
        int width = field.getType() instanceof ArrowType.LargeList ? Long.BYTES : Integer.BYTES;
        long offsets = vector.offsets(width, elements);
        return row -> (int) Integers.get(offsets, width, row);
    }

    private List<ColumnVector> read(CheckedVector parent, List<FieldVector> vectors, int rows, Allocator scratch) {
        List<ColumnVector> columns = new ArrayList<>();
        for (Child child : children) {
            CheckedVector vector = new CheckedVector(parent.column(), vectors.get(columns.size()), rows, parent.loan());
            if (child.reader() instanceof NestedImport nested) {
                columns.add(nested.pack(vector, scratch));
            } else {
                StoredColumn stored = child.reader().adopt(vector);
                // Booleans are written a word at a time.
                columns.add(stored.read(0, rows, scratch.allocate((long) rows * stored.scratchWidth() + Long.BYTES)));
            }
        }
        return columns;
    }
}
