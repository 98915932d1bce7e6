package dev.ingot.formats.parquet;

import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Takes the values of one part of a nested column apart, into the entries of its leaves. It undoes [Assembler].
final class Shredder {
    private final FileColumn column;
    private final Encoding encoding;
    private final Shredder[] parts;
    private final LeafStage[] leaves;
    private final @Nullable PackedStruct layout;

    Shredder(FileColumn column, Function<FileColumn.Leaf, LeafStage> stages) {
        this.column = column;
        encoding = PackedArray.encoding(column.type());
        List<FileColumn> children = column instanceof FileColumn.Group group ? group.parts() : List.of();
        parts = children.stream().map(part -> new Shredder(part, stages)).toArray(Shredder[]::new);
        leaves = column instanceof FileColumn.Leaf leaf
                ? new LeafStage[] {stages.apply(leaf)}
                : Arrays.stream(parts)
                        .flatMap(part -> Arrays.stream(part.leaves))
                        .toArray(LeafStage[]::new);
        layout = PackedStruct.ofAny(column.type());
    }

    /// Adds the rows of a top-level column from `first` up to `end`.
    void addRows(ColumnVector vector, int first, int end) {
        if (parts.length == 0) {
            leaves[0].addRows(vector, first, end);
            return;
        }
        for (int row = first; row < end; row++) {
            if (vector.isNull(row)) {
                addAbsent(0, 0);
            } else {
                add(0, Strings.address(vector, row), Strings.length(vector, row));
            }
        }
    }

    private void addAbsent(int repetition, int definition) {
        for (LeafStage leaf : leaves) {
            leaf.addLevels(repetition, definition);
        }
    }

    private void add(int repetition, long address, int length) {
        if (!(column instanceof FileColumn.Group group)) {
            leaves[0].addValue(repetition, address, length);
        } else if (layout == null) {
            addElements(group, repetition, address, parts[0]);
        } else {
            for (int field = 0; field < parts.length; field++) {
                Shredder part = parts[field];
                int offset = layout.offset(field);
                if (group.type() instanceof NestedType.MapType) {
                    addElements(group, repetition, PackedStruct.address(address, offset), part);
                } else if (PackedStruct.isNull(address, field)) {
                    part.addAbsent(repetition, group.definition());
                } else if (part.encoding == Encoding.OFFSETS) {
                    part.add(repetition, PackedStruct.address(address, offset), PackedStruct.length(address, offset));
                } else {
                    part.add(repetition, address + offset, part.encoding.width());
                }
            }
        }
    }

    private static void addElements(FileColumn.Group group, int firstRepetition, long array, Shredder element) {
        int count = PackedArray.count(array);
        if (count == 0) {
            element.addAbsent(firstRepetition, group.definition());
        }
        int width = element.encoding.width();
        if (count > 0
                && element.column instanceof FileColumn.Leaf leaf
                && LeafStage.encodingOf(leaf) == element.encoding
                && !PackedArray.hasNull(array)) {
            element.leaves[0].addFullArray(firstRepetition, PackedArray.slots(array), width, count);
            return;
        }
        for (int index = 0; index < count; index++) {
            int repetition = index == 0 ? firstRepetition : group.repetition();
            if (PackedArray.isNull(array, index)) {
                element.addAbsent(repetition, group.definition() + 1);
            } else if (element.encoding == Encoding.OFFSETS) {
                element.add(repetition, PackedArray.address(array, index), PackedArray.length(array, index));
            } else {
                element.add(repetition, PackedArray.slots(array) + (long) index * width, width);
            }
        }
    }
}
