package dev.ingot.runtime.source;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of several sources, one after another. It promises nothing about them, so one generated class serves any.
public final class Concatenation extends UnmeasuredSource {
    private final List<? extends TableSource> parts;

    public Concatenation(List<Column> columns, List<? extends TableSource> parts) {
        super(
                columns,
                parts.stream().mapToLong(part -> part.statistics().rows()).sum(),
                false);
        this.parts = List.copyOf(parts);
    }

    @Override
    public TableScan scan(ScanRequest request) {
        return new Scan(parts.stream().map(part -> part.scan(request)).toList());
    }

    private static final class Scan implements TableScan {
        private record Morsel(TableScan part, int number) {}

        private final List<TableScan> scans;
        private final List<Morsel> morsels = new ArrayList<>();

        Scan(List<TableScan> scans) {
            this.scans = scans;
            scans.forEach(scan ->
                    IntStream.range(0, scan.morselCount()).forEach(number -> morsels.add(new Morsel(scan, number))));
        }

        @Override
        public int morselCount() {
            return morsels.size();
        }

        @Override
        public BatchReader reader() {
            return new BatchReader() {
                private @Nullable BatchReader current;

                @Override
                public void open(int morsel) {
                    current = morsels.get(morsel).part().reader();
                    current.open(morsels.get(morsel).number());
                }

                @Override
                public int next() {
                    return Objects.requireNonNull(current).next();
                }

                @Override
                public ColumnVector column(int column, long selection, int count) {
                    return Objects.requireNonNull(current).column(column, selection, count);
                }
            };
        }

        @Override
        public void close() {
            scans.forEach(TableScan::close);
        }
    }
}
