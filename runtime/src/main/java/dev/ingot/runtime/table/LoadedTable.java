package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Dictionary;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A table that Ingot holds in its own encodings.
///
/// It is a list of segments, each loaded at one time and each more than twice as large as the next. An insert rewrites
/// only the small ones at the end, so a row is copied a logarithmic number of times, and the rest are shared between
/// the table before and the table after.
public final class LoadedTable extends ResidentTable {
    private record Segment(SurveyedRows rows, Allocator owner, References references) {}

    private final List<Segment> segments;

    /// Takes over one reference to each segment.
    private LoadedTable(List<Column> columns, List<Segment> segments) {
        super(
                columns,
                // From the end, so that the large segments are merged once.
                segments.reversed().stream()
                        .map(Segment::rows)
                        .reduce((later, earlier) -> earlier.then(later))
                        .orElseThrow(),
                () -> segments.forEach(segment -> segment.references().release()));
        this.segments = segments;
    }

    LoadedTable(List<Column> columns, SurveyedRows rows, Allocator owner) {
        this(columns, List.of(new Segment(rows, owner, new References(owner::close))));
    }

    /// Loads every row of `source`, which may have none. The table owns `owner` as with a [TableBuilder].
    public static LoadedTable copyOf(TableSource source, QueryResources resources, Allocator owner) {
        return new TableBuilder(source.columns(), _ -> null, resources, owner).load(source::scan);
    }

    /// The bytes that the table keeps alive.
    public long heldBytes() {
        return segments.stream()
                .mapToLong(segment -> segment.owner().heldBytes())
                .sum();
    }

    /// A new table with these rows and then those of `added`, whose columns have the same types. Both stay as they
    /// are, and are still to be closed. The new table owns `owner` as with a [TableBuilder].
    public LoadedTable append(LoadedTable added, QueryResources resources, Allocator owner) {
        if (maxRows() == 0 || added.maxRows() == 0) {
            owner.close();
            return sharing(maxRows() == 0 ? added.segments : segments, List.of());
        }
        int kept = segments.size();
        long rewritten = added.maxRows();
        while (kept > 0 && segments.get(kept - 1).rows().rows() <= 2 * rewritten) {
            rewritten += segments.get(--kept).rows().rows();
        }
        List<RowGroup> groups = Stream.concat(segments.stream().skip(kept), added.segments.stream())
                .flatMap(segment -> segment.rows().groups().stream())
                .toList();
        // The first segment outlives all that follow it, so they can use its dictionaries.
        SurveyedRows first = segments.getFirst().rows();
        IntFunction<@Nullable Dictionary> inherited =
                kept == 0 ? _ -> null : column -> first.format(column).dictionary();
        try (LoadedTable tail = new TableBuilder(columns(), inherited, resources, owner).load(groups)) {
            return sharing(segments.subList(0, kept), tail.segments);
        }
    }

    private LoadedTable sharing(List<Segment> head, List<Segment> tail) {
        List<Segment> all = Stream.concat(head.stream(), tail.stream()).toList();
        all.forEach(segment -> segment.references().retain());
        return new LoadedTable(columns(), all);
    }
}
