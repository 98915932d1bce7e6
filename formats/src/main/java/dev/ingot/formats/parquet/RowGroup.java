package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.type.Column;
import java.util.List;

/// A row group of a file, as its footer describes it.
///
/// @param number its place in the file, from 0
/// @param columns the file's
/// @param chunks one for each leaf of the schema
record RowGroup(InputFile file, int number, long rows, List<FileColumn> columns, List<Chunk> chunks) {
    FileColumn.Flat flat(int column) {
        return switch (columns.get(column)) {
            case FileColumn.Flat flat -> flat;
            case FileColumn.Refused(Column refused, String feature) ->
                throw FileErrors.at(file.name() + ", column " + refused.name(), QueryException.unsupported(feature));
        };
    }

    Chunk chunk(int column) {
        return chunks.get(flat(column).leaf());
    }

    Zone zone(int column) {
        return chunk(column).statistics().zone(flat(column), rows);
    }

    String place(int column) {
        return file.name() + ", row group " + number + ", column "
                + columns.get(column).column().name();
    }
}
