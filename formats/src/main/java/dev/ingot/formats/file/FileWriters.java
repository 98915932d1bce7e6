package dev.ingot.formats.file;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/// Writes files of one format, with options that have been checked.
public interface FileWriters {
    /// Starts a file.
    ///
    /// @param formats how the sink's batches come, for each of `columns`
    FileSink open(
            WritableByteChannel channel, List<Column> columns, List<ColumnFormat> formats, QueryResources resources)
            throws IOException;

    /// What follows the format's extension in the names of files, such as `.gz`.
    default String suffix() {
        return "";
    }

    /// The strings so far that were changed so that a spreadsheet would not run them.
    default long escapedFormulas() {
        return 0;
    }
}
