package dev.ingot.formats.parquet;

import dev.ingot.runtime.filter.Pruning;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.List;

/// Reads the statistics that a file keeps of each page, to rule out runs of rows within a row group.
final class PageIndex {
    private PageIndex() {}

    /// The rows of the pages in which no row can pass `filters`, which all test `leaf` alone.
    static List<Range> excluded(RowGroup group, FileColumn.Leaf leaf, List<ScanFilter> filters, PageInput input) {
        Chunk chunk = group.chunk(leaf);
        if (chunk.offsetIndex().bytes() == 0 || chunk.columnIndex().bytes() == 0) {
            return List.of();
        }
        List<Long> starts = readFirstRows(input.index(chunk.offsetIndex()));
        List<Zone> zones = readZones(input.index(chunk.columnIndex()), leaf);
        ThriftReader.expect(!starts.isEmpty() && starts.size() == zones.size() && starts.getFirst() == 0);
        List<Range> excluded = new ArrayList<>();
        for (int page = 0; page < starts.size(); page++) {
            long start = starts.get(page);
            long end = page + 1 < starts.size() ? starts.get(page + 1) : group.rows();
            ThriftReader.expect(start <= end);
            Zone zone = zones.get(page);
            if (start < end && !Pruning.mayMatch(filters, _ -> zone)) {
                excluded.add(new Range(start, end - 1));
            }
        }
        return excluded;
    }

    private static List<Long> readFirstRows(ThriftReader in) {
        return in.field(1, pages -> pages.list(page -> page.field(3, ThriftReader::int64)));
    }

    private static List<Zone> readZones(ThriftReader in, FileColumn.Leaf leaf) {
        List<Boolean> allNull = List.of();
        List<byte[]> mins = List.of();
        List<byte[]> maxes = List.of();
        List<Long> nulls = List.of();
        List<Long> nans = List.of();
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> allNull = in.list(ThriftReader::listedBool);
                case 2 -> mins = in.list(ThriftReader::binary);
                case 3 -> maxes = in.list(ThriftReader::binary);
                case 5 -> nulls = in.list(ThriftReader::int64);
                case 8 -> nans = in.list(ThriftReader::int64);
                default -> in.skip();
            }
        }
        ThriftReader.expect(mins.size() == allNull.size() && maxes.size() == allNull.size());
        List<Zone> zones = new ArrayList<>();
        for (int page = 0; page < allNull.size(); page++) {
            ChunkStatistics statistics = new ChunkStatistics(
                    count(nulls, page), -1, count(nans, page), mins.get(page), maxes.get(page), false);
            // A writer that kept no statistics may call a page all NULL, and then gives no count of its NULLs.
            zones.add(
                    !allNull.get(page)
                            ? statistics.zone(leaf, Long.MAX_VALUE)
                            : leaf.optional() && statistics.nulls() > 0 ? Zone.ALL_NULL : Zone.UNKNOWN);
        }
        return zones;
    }

    private static long count(List<Long> counts, int page) {
        return page < counts.size() ? counts.get(page) : -1;
    }
}
