package dev.ingot;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.arrow.ReaderScan;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.UnmeasuredSource;
import dev.ingot.runtime.type.Column;
import java.util.List;
import java.util.OptionalLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// A [TableProvider] as the kind of source that tables and file formats are.
final class ProvidedSource extends UnmeasuredSource {
    private final String what;
    private final TableProvider provider;
    private final BufferAllocator allocator;
    private final OptionalLong limit;

    private ProvidedSource(
            String what,
            TableProvider provider,
            BufferAllocator allocator,
            List<Column> columns,
            long rows,
            OptionalLong limit) {
        super(columns, rows, false);
        this.what = what;
        this.provider = provider;
        this.allocator = allocator;
        this.limit = limit;
    }

    static TableSource of(String name, TableProvider provider, BufferAllocator allocator) {
        String what = "table \"" + name + "\"";
        return HostErrors.call(
                what,
                () -> new ProvidedSource(
                        what,
                        provider,
                        allocator,
                        ReaderScan.columnsOf(provider.schema(), new DictionaryProvider.MapDictionaryProvider()),
                        Math.clamp(provider.estimatedRows(), 1, ANY_NUMBER_OF_ROWS),
                        OptionalLong.empty()));
    }

    @Override
    public TableSource needingOnly(long rows) {
        return new ProvidedSource(
                what, provider, allocator, columns(), statistics().rows(), OptionalLong.of(rows));
    }

    @Override
    public boolean isRepeatable() {
        return HostErrors.call(what, provider::isRepeatable);
    }

    @Override
    public TableScan scan(ScanRequest request) {
        List<Column> wanted = Lists.map(request.columns(), columns()::get);
        TableProvider.Request asked = new TableProvider.Request(
                Lists.map(wanted, Column::name), ColumnFilters.of(request.filters(), wanted), limit, allocator);
        List<ReaderScan.Partition> partitions = HostErrors.call(
                what,
                () -> Lists.map(provider.scan(asked), partition -> new ReaderScan.Partition(partition::open, false)));
        return new ReaderScan(what, wanted, partitions, request.resources());
    }
}
