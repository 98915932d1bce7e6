package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Views;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Reads sources into text, as [DuckDb] gives it.
final class Scans {
    private Scans() {}

    static List<List<String>> all(TableSource source) {
        return read(source, IntStream.range(0, source.columns().size()).boxed().toList(), 1, 2048, _ -> true);
    }

    static List<String> column(TableSource source, int column) {
        return read(source, List.of(column), 1, 2048, _ -> true).stream()
                .map(List::getFirst)
                .toList();
    }

    /// Rows that are not `wanted` come out empty, and a batch without a wanted row has no column asked for.
    static List<List<String>> read(
            TableSource source, List<Integer> columns, int threads, int batchRows, IntPredicate wanted) {
        List<List<String>> rows = new ArrayList<>();
        withScan(source, columns, List.of(), threads, batchRows, scan -> {
            // Readers take turns, so that each resumes in a row group after a gap.
            List<BatchReader> readers =
                    Stream.generate(scan::reader).limit(threads).toList();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                BatchReader reader = readers.get(morsel % threads);
                reader.open(morsel);
                for (int count = reader.next(); count > 0; count = reader.next()) {
                    assertThat(count).isLessThanOrEqualTo(batchRows);
                    for (int row = 0; row < count; row++) {
                        List<String> cells = new ArrayList<>();
                        for (int column = 0; column < columns.size() && wanted.test(rows.size()); column++) {
                            DataType type =
                                    source.columns().get(columns.get(column)).type();
                            cells.add(cell(reader.column(column, Selections.IDENTITY, count), row, type));
                        }
                        rows.add(cells);
                    }
                }
            }
        });
        return rows;
    }

    static void withScan(
            TableSource source,
            List<Integer> columns,
            List<ScanFilter> filters,
            int threads,
            int batchRows,
            Consumer<TableScan> body) {
        try (Allocator allocator = new Allocator(new LimitedBudget(256 << 20));
                Scheduler scheduler = new Scheduler();
                TableScan scan = source.scan(new ScanRequest(
                        columns,
                        filters,
                        new QueryResources(allocator, scheduler, threads, batchRows, new Cancellation())))) {
            body.accept(scan);
        }
    }

    private static String cell(ColumnVector vector, int row, DataType type) {
        if (vector.isNull(row)) {
            return "NULL";
        }
        if (vector.dictionary() != null) {
            return cell(
                    vector.dictionary().entries(),
                    Objects.checkIndex(
                            (int) Integers.get(vector, row), vector.dictionary().size()),
                    type);
        }
        long slot = vector.values() + (long) row * vector.encoding().width();
        return switch (vector.encoding()) {
            case FLOAT32 -> String.valueOf(Memory.getFloat(slot));
            case FLOAT64 -> String.valueOf(Memory.getDouble(slot));
            case VIEWS -> {
                byte[] bytes = Memory.getBytes(Views.address(slot), Views.length(slot));
                yield HexFormat.of().withUpperCase().formatHex(bytes);
            }
            default -> {
                BigInteger value = BigInteger.valueOf(Integers.get(vector, row));
                if (vector.encoding() == Encoding.INT128) {
                    value = BigInteger.valueOf(Memory.getLong(slot + 8))
                            .shiftLeft(64)
                            .add(new BigInteger(Long.toUnsignedString(value.longValue())));
                }
                yield new BigDecimal(value, type instanceof DecimalType decimal ? decimal.scale() : 0).toPlainString();
            }
        };
    }
}
