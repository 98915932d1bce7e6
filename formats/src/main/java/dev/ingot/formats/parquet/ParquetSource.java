package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileListing;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Parquet files with one schema, as a table. Opening reads their footers, and nothing else is kept between scans.
///
/// A source stands for the files as they were when it was opened, and its scans fail once they have changed. So open
/// one for each query.
public final class ParquetSource implements TableSource {
    private final List<Column> columns;
    private final List<RowGroup> groups = new ArrayList<>();
    private final boolean[] nullable;
    private final long rows;
    private @Nullable TableStatistics statistics;

    private ParquetSource(List<InputFile> files) {
        List<Footer> footers = files.stream().map(Footer::read).toList();
        columns = columnsOf(footers.getFirst());
        nullable = new boolean[columns.size()];
        for (int file = 0; file < files.size(); file++) {
            Footer footer = footers.get(file);
            if (!columnsOf(footer).equals(columns)) {
                throw FileErrors.at(
                        files.get(file).name(),
                        FileErrors.damaged("its columns differ from those of "
                                + files.getFirst().name()));
            }
            for (int column = 0; column < nullable.length; column++) {
                nullable[column] |= !(footer.columns().get(column) instanceof FileColumn.Flat flat) || flat.optional();
            }
            groups.addAll(footer.groups());
        }
        rows = groups.stream().mapToLong(RowGroup::rows).reduce(0, Math::addExact);
    }

    /// Opens a file, the files in a folder, or those that a glob matches.
    public static ParquetSource open(Path location) {
        return open(FileListing.of(location));
    }

    /// Opens one or more files, whose rows follow each other in this order.
    public static ParquetSource open(List<InputFile> files) {
        return new ParquetSource(files);
    }

    private static List<Column> columnsOf(Footer footer) {
        return footer.columns().stream().map(FileColumn::column).toList();
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    /// A REQUIRED column has no place for a NULL. All else that a footer says is only a claim.
    @Override
    public ColumnFormat format(int column) {
        DataType type = columns.get(column).type();
        return new ColumnFormat(
                type, Encoding.plain(type), null, new Guarantees(nullable[column], null, false, false, false));
    }

    /// A scan reads as many rows of a row group as the footer says, or fails.
    @Override
    public long maxRows() {
        return rows;
    }

    @Override
    public synchronized TableStatistics statistics() {
        if (statistics == null) {
            statistics = new TableStatistics(
                    rows,
                    true,
                    IntStream.range(0, columns.size())
                            .mapToObj(column -> FooterStatistics.of(groups, column))
                            .toList());
        }
        return statistics;
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new ParquetScan(groups, request);
    }
}
