package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Puts the values of one part of a nested column together from the entries of its leaves.
///
/// The first leaf's levels decide the shape, and those of every other leaf must agree.
final class Assembler {

    private final FileColumn column;
    private final Assembler[] parts;
    private final LeafCursor[] leaves;
    private final Encoding[] encodings;
    private final @Nullable PackedStruct layout;

    Assembler(FileColumn column, Function<FileColumn.Leaf, LeafCursor> cursors) {
        this.column = column;
        List<FileColumn> children = column instanceof FileColumn.Group group ? group.parts() : List.of();
        parts = children.stream().map(part -> new Assembler(part, cursors)).toArray(Assembler[]::new);
        leaves = column instanceof FileColumn.Leaf leaf
                ? new LeafCursor[] {cursors.apply(leaf)}
                : Arrays.stream(parts)
                        .flatMap(part -> Arrays.stream(part.leaves))
                        .toArray(LeafCursor[]::new);
        encodings =
                children.stream().map(part -> PackedArray.encoding(part.type())).toArray(Encoding[]::new);
        layout = PackedStruct.ofAny(column.type());
    }

    List<LeafCursor> leaves() {
        return List.of(leaves);
    }

    /// Pushes the next value, and says whether it is an array, a map or a struct that is not NULL.
    ///
    /// @param repetition the level that its first entries must have
    /// @param floor the definition level that its parent has been found to reach
    boolean push(int repetition, int floor, NestedWriter out) {
        if (!(column instanceof FileColumn.Group group)) {
            leaves[0].push(repetition, floor, out);
            return false;
        }
        int definition = leaves[0].definition();
        LeafCursor.require(definition >= floor);
        if (definition < group.definition()) {
            pass(repetition, definition);
            out.pushNull();
            return false;
        }
        if (group.type() instanceof NestedType.StructType) {
            pushParts(repetition, group.definition(), out);
            out.endStruct(Objects.requireNonNull(layout));
            return true;
        }
        if (layout == null && parts[0].parts.length == 0 && leaves[0].pushFullArray(repetition, encodings[0], out)) {
            return true;
        }
        int mark = out.height();
        if (definition == group.definition()) {
            pass(repetition, definition);
        } else {
            pushElements(group, repetition, out);
        }
        if (layout == null) {
            out.endArray(mark, encodings[0]);
        } else {
            out.endMap(mark, encodings[0], encodings[1], layout);
        }
        return true;
    }

    private void pushElements(FileColumn.Group group, int firstRepetition, NestedWriter out) {
        int repetition = firstRepetition;
        do {
            if (layout != null && leaves[0].definition() < parts[0].definition()) {
                throw FileErrors.damaged("a map has a NULL key");
            }
            pushParts(repetition, group.definition() + 1, out);

            repetition = leaves[0].repetition();
        } while (repetition == group.repetition());
    }

    private void pushParts(int repetition, int floor, NestedWriter out) {
        for (Assembler part : parts) {
            if (part.parts.length == 0) {
                part.leaves[0].push(repetition, floor, out);
            } else {
                part.push(repetition, floor, out);
            }
        }
    }

    private int definition() {
        return column instanceof FileColumn.Group group ? group.definition() : ((FileColumn.Leaf) column).definition();
    }

    private void pass(int repetition, int definition) {
        for (LeafCursor leaf : leaves) {
            leaf.pass(repetition, definition);
        }
    }
}
