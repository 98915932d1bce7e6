package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Files as one table: their columns merged by name, then the keys of their `key=value` folders. Rows follow each other
/// in the order of the files.
public final class FileTable implements TableSource {
    private final List<Column> columns;
    private final List<Member> members = new ArrayList<>();
    private final boolean[] nullable;
    private @Nullable TableStatistics statistics;

    /// `table` with one more column, which may be NULL.
    private FileTable(FileTable table, Column added, List<Member> members) {
        this.columns = Stream.concat(table.columns.stream(), Stream.of(added)).toList();
        this.members.addAll(members);
        this.nullable = Arrays.copyOf(table.nullable, columns.size());
        nullable[columns.size() - 1] = true;
    }

    private FileTable(List<ListedFile> files, List<? extends TableSource> sources, List<PartitionColumn> partitions) {
        List<Column> keys = partitions.stream().map(PartitionColumn::column).toList();
        columns = withKeys(storedColumns(files, sources), keys);
        nullable = new boolean[columns.size()];
        int[] keyPlaces = MergedTypes.places(columns, keys);
        for (int file = 0; file < files.size(); file++) {
            TableSource source = sources.get(file);
            List<Column> stored = source.columns();
            int[] places = MergedTypes.places(columns, stored);
            List<Origin> origins = new ArrayList<>(places.length);
            for (int column = 0; column < places.length; column++) {
                int place = places[column];
                int key = keyPlaces[column];
                if (key < 0 && place >= 0 && stored.get(place).type() != Primitive.VOID) {
                    origins.add(new Origin.Stored(place, stored.get(place).type()));
                    nullable[column] = nullable[column]
                            || source.format(place).guarantees().nullable();
                } else {
                    Object value = key < 0 ? null : partitions.get(key).values().get(file);
                    origins.add(new Origin.Constant(columns.get(column).type(), value));
                    nullable[column] |= value == null;
                }
            }
            members.add(new Member(files.get(file).file().name(), source, origins));
        }
    }

    private FileTable(FileTable whole, List<Member> kept) {
        columns = whole.columns;
        nullable = whole.nullable;
        members.addAll(kept);
    }

    /// Joins files that are open.
    ///
    /// @param zone in which the names of folders give timestamps
    public static TableSource of(List<ListedFile> files, List<? extends TableSource> sources, ZoneId zone) {
        List<PartitionColumn> partitions = PartitionColumn.of(files, zone);
        return sources.size() == 1 && partitions.isEmpty()
                ? sources.getFirst()
                : new FileTable(files, sources, partitions);
    }

    private static List<Column> storedColumns(List<ListedFile> files, List<? extends TableSource> sources) {
        List<Column> merged = List.of();
        for (int file = 0; file < files.size(); file++) {
            try {
                merged = MergedTypes.merge(merged, sources.get(file).columns());
            } catch (QueryException failure) {
                throw FileErrors.at(files.get(file).file().name(), failure);
            }
        }
        return merged;
    }

    /// As in Spark, a key takes the place of a stored column of its name.
    private static List<Column> withKeys(List<Column> stored, List<Column> keys) {
        List<Column> all = new ArrayList<>(stored);
        int[] places = MergedTypes.places(keys, stored);
        for (int key = 0; key < places.length; key++) {
            if (places[key] < 0) {
                all.add(keys.get(key));
            } else {
                all.set(places[key], keys.get(key));
            }
        }
        return List.copyOf(all);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public ColumnFormat format(int column) {
        DataType type = columns.get(column).type();
        return new ColumnFormat(
                type, Encoding.plain(type), null, new Guarantees(nullable[column], null, false, false, false));
    }

    @Override
    public long maxRows() {
        return members.stream()
                .mapToLong(member -> member.source().maxRows())
                .reduce(0, (sum, rows) -> sum + Math.min(rows, Long.MAX_VALUE - sum));
    }

    @Override
    public synchronized TableStatistics statistics() {
        if (statistics == null) {
            statistics = MergedStatistics.of(columns, members);
        }
        return statistics;
    }

    /// Leaves out the files that come after so many rows, as far as their format knows its rows exactly.
    @Override
    public TableSource needingOnly(long rows) {
        List<Member> kept = new ArrayList<>();
        for (long left = rows; kept.size() < members.size() && (left > 0 || kept.isEmpty()); ) {
            Member member = members.get(kept.size());
            kept.add(new Member(member.name(), member.source().needingOnly(left), member.origins()));
            TableStatistics known = member.source().statistics();
            left -= known.exact() ? known.rows() : 0;
        }
        return new FileTable(this, kept);
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new FileTableScan(columns, members, request);
    }

    @Override
    public Optional<TableSource> withField(int column, int field) {
        List<Member> wider = new ArrayList<>(members.size());
        for (Member member : members) {
            Optional<Member> own = member.withField(
                    column, (NestedType.StructType) columns.get(column).type(), field);
            if (own.isEmpty()) {
                return Optional.empty();
            }
            wider.add(own.get());
        }
        return Optional.of(new FileTable(this, columns.get(column).field(field), wider));
    }
}
