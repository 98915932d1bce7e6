package dev.ingot.formats.file;

import dev.ingot.runtime.filter.Pruning;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One pass over the files that their partitions and missing columns do not rule out.
public final class FileTableScan implements TableScan {
    private record Morsel(MemberScan scan, int number) {}

    private final Allocator allocator;
    private final List<MemberScan> scans = new ArrayList<>();
    private final List<Morsel> morsels = new ArrayList<>();
    private final long zeros;

    public FileTableScan(List<Column> columns, List<Member> members, ScanRequest request) {
        allocator = request.resources().allocator().child();
        zeros = allocator.allocateZeroed((request.resources().batchRows() + 1L) * Views.BYTES);
        List<DataType> types = request.columns().stream()
                .map(column -> columns.get(column).type())
                .toList();
        for (Member member : members) {
            List<Origin> origins =
                    request.columns().stream().map(member.origins()::get).toList();
            if (Pruning.mayMatch(
                    request.filters(),
                    column ->
                            origins.get(column) instanceof Origin.Constant constant ? constant.zone() : Zone.UNKNOWN)) {
                request.resources().cancellation().check();
                add(new MemberScan(
                        member,
                        origins,
                        types,
                        request.filters(),
                        request.resources().withAllocator(allocator.child())));
            }
        }
    }

    private void add(MemberScan scan) {
        scans.add(scan);
        for (int number = 0; number < scan.morselCount(); number++) {
            morsels.add(new Morsel(scan, number));
        }
    }

    @Override
    public int morselCount() {
        return morsels.size();
    }

    @Override
    public Zone zoneAtStart(int number, int column) {
        Morsel morsel = morsels.get(number);
        return morsel.scan().zoneAtStart(morsel.number(), column);
    }

    @Override
    public BatchReader reader() {
        return new BatchReader() {
            private @Nullable MemberScan scan;
            private @Nullable BatchReader reader;

            @Override
            public void open(int number) {
                Morsel morsel = morsels.get(number);
                if (morsel.scan() != scan) {
                    if (scan != null) {
                        scan.leave();
                    }
                    scan = morsel.scan();
                    reader = scan.enter(zeros);
                }
                Objects.requireNonNull(reader).open(morsel.number());
            }

            @Override
            public int next() {
                return Objects.requireNonNull(reader).next();
            }

            @Override
            public ColumnVector column(int column, long selection, int count) {
                return Objects.requireNonNull(reader).column(column, selection, count);
            }
        };
    }

    @Override
    public void close() {
        try (allocator) {
            scans.forEach(MemberScan::close);
        }
    }
}
