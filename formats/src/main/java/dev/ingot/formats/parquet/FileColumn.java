package dev.ingot.formats.parquet;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A column of one file, or a part of a nested one.
///
/// A value's *definition level* counts the nodes on its path that might be absent and are not. Its *repetition level*
/// says in which of the repeated nodes on its path it starts a new element; 0 starts a row.
sealed interface FileColumn {
    DataType type();

    /// In the order of their chunks.
    default Stream<Leaf> leaves() {
        return switch (this) {
            case Refused _ -> Stream.empty();
            case Leaf leaf -> Stream.of(leaf);
            case Group group -> group.parts().stream().flatMap(FileColumn::leaves);
        };
    }

    /// One that cannot be read, which fails only the queries that ask for it.
    record Refused(DataType type, String feature) implements FileColumn {}

    /// One that has a chunk in each row group.
    ///
    /// @param index its place among a row group's chunks
    /// @param definition the level of a value that is not NULL
    /// @param repetition the highest level
    /// @param length the bytes of one value, if they all have as many
    /// @param valid the integers that it may hold, if the stored type has room for others
    /// @param ordered whether its statistics follow the order of its type
    record Leaf(
            DataType type,
            int index,
            int definition,
            int repetition,
            PhysicalType physical,
            int length,
            Conversion conversion,
            @Nullable Range valid,
            boolean ordered)
            implements FileColumn {
        boolean optional() {
            return definition > 0;
        }

        boolean readsAsSpark() {
            boolean julian = valid != null && (type == Primitive.DATE || type == Primitive.TIMESTAMP);
            return !julian
                    && conversion != Conversion.NANOSECONDS
                    && conversion != Conversion.FLOAT16
                    && conversion != Conversion.UUID;
        }
    }

    /// An array with its element, a map with its key and value, or a struct with its fields.
    ///
    /// @param definition the least level at which it is not NULL; an array or a map is empty at just that level
    /// @param repetition for an array or a map, the level of each element after the first
    record Group(NestedType type, int definition, int repetition, List<FileColumn> parts) implements FileColumn {}
}
