package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.nio.channels.WritableByteChannel;
import java.util.List;

/// Writes Parquet files with one codec.
public record ParquetWriters(String compression) implements FileWriters {
    public static ParquetWriters of(FileOptions options) {
        String compression = options.text("compression", "codec").orElse(ParquetSink.DEFAULT_COMPRESSION);
        options.refuseRest("writing Parquet");
        return new ParquetWriters(compression);
    }

    @Override
    public FileSink open(
            WritableByteChannel channel, List<Column> columns, List<ColumnFormat> formats, QueryResources resources) {
        return new ParquetSink(columns, compression, channel, resources);
    }
}
