package dev.ingot.formats.file;

import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// One file of a table.
///
/// @param origins one for each column of the table
public record Member(String name, TableSource source, List<Origin> origins) {
    /// This file with the origin of one more column: a field of the table's struct, which is matched by name.
    Optional<Member> withField(int column, NestedType.StructType struct, int field) {
        if (origins.get(column) instanceof Origin.Stored(int place, NestedType.StructType(List<Column> fields))) {
            int own = MergedTypes.places(struct.fields(), fields)[field];
            if (own >= 0 && fields.get(own).type() != Primitive.VOID) {
                Origin origin = new Origin.Stored(
                        source.columns().size(), fields.get(own).type());
                return source.withField(place, own).map(wider -> with(wider, origin));
            }
        }
        return Optional.of(with(source, new Origin.Constant(struct.part(field), null)));
    }

    private Member with(TableSource wider, Origin origin) {
        return new Member(
                name, wider, Stream.concat(origins.stream(), Stream.of(origin)).toList());
    }
}
