package dev.ingot.formats.parquet;

import dev.ingot.runtime.exec.QueryResources;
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
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A Parquet file as a table. Opening reads its footer, and nothing else is kept between scans.
///
/// A source stands for the file as it was when it was opened, and its scans fail once it has changed. So open one for
/// each query.
public final class ParquetSource implements TableSource {
    private static final int LEAST_FILES_IN_PARALLEL = 8;

    private final Footer footer;
    private final long rows;
    private @Nullable TableStatistics statistics;

    public ParquetSource(InputFile file) {
        this(Footer.read(file));
    }

    private ParquetSource(Footer footer) {
        this.footer = footer;
        rows = footer.groups().stream().mapToLong(RowGroup::rows).sum();
    }

    /// Opens files, on several threads if there are enough to make that worth while.
    public static List<ParquetSource> open(List<InputFile> files, QueryResources resources) {
        if (files.size() < LEAST_FILES_IN_PARALLEL) {
            return files.stream().map(ParquetSource::new).toList();
        }
        ParquetSource[] sources = new ParquetSource[files.size()];
        resources.forEach(sources.length, file -> sources[file] = new ParquetSource(files.get(file)));
        return List.of(sources);
    }

    @Override
    public List<Column> columns() {
        return footer.columns();
    }

    /// A REQUIRED column has no place for a NULL. All else that a footer says is only a claim.
    @Override
    public ColumnFormat format(int column) {
        DataType type = footer.stored().get(column).type();
        boolean nullable = !(footer.stored().get(column) instanceof FileColumn.Leaf leaf) || leaf.optional();
        return new ColumnFormat(type, Encoding.plain(type), null, new Guarantees(nullable, null, false, false, false));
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
                    footer.stored().stream()
                            .map(column -> FooterStatistics.of(footer.groups(), column))
                            .toList());
        }
        return statistics;
    }

    /// Leaves out the row groups that come after so many rows, which other threads would otherwise start to read.
    @Override
    public TableSource needingOnly(long wanted) {
        int groups = 0;
        for (long kept = 0; kept < wanted && groups < footer.groups().size(); groups++) {
            kept += footer.groups().get(groups).rows();
        }
        return with(footer.groups().subList(0, groups));
    }

    /// The row groups whose middle lies in a range of bytes, so that ranges which cover the file give each row once.
    public ParquetSource split(long start, long bytes) {
        return with(footer.groups().stream()
                .filter(group -> group.middle() >= start && group.middle() - start < bytes)
                .toList());
    }

    private ParquetSource with(List<RowGroup> groups) {
        return new ParquetSource(new Footer(footer.file(), footer.columns(), footer.stored(), groups));
    }

    /// Whether a column can be read, and gives what Spark's reader does: its types are all Spark's too, and its dates
    /// are not in the Julian calendar.
    public boolean readsAsSpark(int column) {
        FileColumn stored = footer.stored().get(column);
        return !(stored instanceof FileColumn.Refused)
                && stored.leaves()
                        .allMatch(leaf -> leaf.readsAsSpark()
                                && footer.groups().stream()
                                        .allMatch(group ->
                                                Codec.isKnown(group.chunk(leaf).codec())));
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new ParquetScan(footer, request);
    }

    @Override
    public Optional<TableSource> withField(int column, int field) {
        return footer.stored().get(column) instanceof FileColumn.Group
                ? Optional.of(new ParquetSource(footer.withField(column, field)))
                : Optional.empty();
    }
}
