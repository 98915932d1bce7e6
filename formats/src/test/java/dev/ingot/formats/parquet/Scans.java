package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.formats.file.FileAccess;
import dev.ingot.formats.file.FileListing;
import dev.ingot.formats.file.FileTable;
import dev.ingot.formats.file.ListedFile;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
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

    static TableSource open(Path location) {
        return open(location, ZoneOffset.UTC);
    }

    static TableSource open(Path location, ZoneId zone) {
        List<ListedFile> files = FileListing.of(location, FileAccess.ALL);
        return FileTable.of(
                files,
                files.stream().map(listed -> new ParquetSource(listed.file())).toList(),
                zone);
    }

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
                    ColumnVector[] vectors = new ColumnVector[columns.size()];
                    for (int row = 0; row < count; row++) {
                        List<String> cells = new ArrayList<>();
                        for (int column = 0; column < columns.size() && wanted.test(rows.size()); column++) {
                            DataType type =
                                    source.columns().get(columns.get(column)).type();
                            if (vectors[column] == null) {
                                vectors[column] = reader.column(
                                        column, Selections.IDENTITY + (long) row * Integer.BYTES, count - row);
                            }
                            cells.add(cell(vectors[column], row, type));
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

    /// Reads a few rows in small batches on several readers, so that all the others are skipped.
    static void assertSparseReadsGive(TableSource source, List<List<String>> expected) {
        IntPredicate wanted = row -> row % 97 == 11 && row / 1000 % 8 != 1;
        List<Integer> columns =
                IntStream.range(0, source.columns().size()).boxed().toList();
        assertThat(read(source, columns, 3, 8, wanted))
                .isEqualTo(IntStream.range(0, expected.size())
                        .mapToObj(row -> wanted.test(row) ? expected.get(row) : List.of())
                        .toList());
    }

    /// The values of a column in the rows that the source itself does not leave out.
    static List<String> unpruned(TableSource source, int column, List<ScanFilter> filters) {
        List<String> cells = new ArrayList<>();
        withScan(source, List.of(column), filters, 1, 2048, scan -> {
            BatchReader reader = scan.reader();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                for (int count = reader.next(); count > 0; count = reader.next()) {
                    ColumnVector vector = reader.column(0, Selections.IDENTITY, count);
                    IntStream.range(0, count)
                            .forEach(row -> cells.add(cell(
                                    vector, row, source.columns().get(column).type())));
                }
            }
        });
        return cells;
    }

    /// An array or a struct comes as a list, and a map as the list of its keys and that of its values.
    private static String nested(long value, NestedType type) {
        if (type instanceof NestedType.ArrayType(DataType element)) {
            ColumnVector elements = PackedArray.vector(value, PackedArray.encoding(element));
            return IntStream.range(0, PackedArray.count(value))
                    .mapToObj(index -> cell(elements, index, element))
                    .toList()
                    .toString();
        }
        PackedStruct layout = PackedStruct.of(type);
        List<String> fields = new ArrayList<>();
        for (DataType fieldType : layout.types()) {
            int field = fields.size();
            int offset = layout.offset(field);
            if (PackedStruct.isNull(value, field)) {
                fields.add("NULL");
            } else if (layout.encoding(field) == Encoding.OFFSETS) {
                fields.add(bytes(PackedStruct.address(value, offset), PackedStruct.length(value, offset), fieldType));
            } else {
                fields.add(cell(new ColumnVector(layout.encoding(field), value + offset, 0), 0, fieldType));
            }
        }
        return fields.toString();
    }

    private static String bytes(long address, int length, DataType type) {
        return type instanceof NestedType nested
                ? nested(address, nested)
                : HexFormat.of().withUpperCase().formatHex(Memory.getBytes(address, length));
    }

    static String cell(ColumnVector vector, int row, DataType type) {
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
            case VIEWS, OFFSETS -> bytes(Strings.address(vector, row), Strings.length(vector, row), type);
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
