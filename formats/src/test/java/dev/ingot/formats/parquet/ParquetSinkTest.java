package dev.ingot.formats.parquet;

import static dev.ingot.formats.parquet.ParquetSourceTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What is written, against the values that went in, as Ingot and as DuckDB read it.
class ParquetSinkTest {
    private static final List<String> COMPRESSIONS = List.of("snappy", "zstd", "gzip", "lz4", "none");

    @TempDir
    Path folder;

    @Test
    void everyTypeComesBack() throws Exception {
        try (DuckDb duck = new DuckDb()) {
            for (int seed = 0; seed < 20; seed++) {
                SplittableRandom random = new SplittableRandom(seed);
                List<DataType> types = seed % 4 == 0
                        ? RandomTable.LEAVES
                        : Stream.generate(() -> RandomTable.type(random, 3))
                                .limit(4)
                                .toList();
                int rows = seed < 2 ? seed : random.nextInt(seed % 4 == 0 || seed == 7 ? 6000 : 600);
                try (RandomTable table = new RandomTable(random, types, rows)) {
                    Path file =
                            Files.write(folder.resolve(seed + ".parquet"), table.toParquet(COMPRESSIONS.get(seed % 5)));
                    TableSource source = Scans.open(file);
                    assertThat(source.columns()).isEqualTo(table.columns);
                    assertThat(Scans.all(source)).as("seed %d", seed).isEqualTo(table.rows);
                    assertThat(duck.read(file, table.columns))
                            .as("DuckDB, seed %d", seed)
                            .isEqualTo(table.rows);
                    Scans.assertSparseReadsGive(source, table.rows);
                    assertStatisticsHoldEachValue(source, table);
                }
            }
        }
    }

    private static void assertStatisticsHoldEachValue(TableSource source, RandomTable table) {
        for (int column = 0; column < table.columns.size(); column++) {
            DataType type = table.columns.get(column).type();
            ColumnStatistics statistics = source.statistics().columns().get(column);
            for (int row = 0; row < table.rows.size() && statistics.max() != null && type != Primitive.BOOLEAN; row++) {
                String text = table.rows.get(row).get(column);
                if (!text.equals("NULL")) {
                    Object value = switch (type.carrier()) {
                        case BYTES -> new Bytes(HexFormat.of().parseHex(text));
                        case FLOAT -> Float.valueOf(text);
                        case DOUBLE -> Double.valueOf(text);
                        default -> new BigDecimal(text);
                    };
                    assertThat(Constants.compare(type, statistics.min(), value)).isNotPositive();
                    assertThat(Constants.compare(type, statistics.max(), value)).isNotNegative();
                }
            }
        }
    }

    @Test
    void rowsKeepTheirOrderOverPagesAndRowGroups() throws Exception {
        List<DataType> types = List.of(new NestedType.ArrayType(Primitive.SMALLINT), Primitive.INT);
        try (RandomTable table = new RandomTable(new SplittableRandom(3), types, 130_000)) {
            HeapFile file = new HeapFile(table.toParquet("snappy"));
            assertThat(Footer.read(file).groups()).hasSize(2);
            assertThat(Scans.all(file.source())).isEqualTo(table.rows);
            Scans.assertSparseReadsGive(file.source(), table.rows);
        }
    }

    @Test
    void pageIndexLeavesOutPagesAndChecksumsGuardTheRest() throws Exception {
        byte[] bytes = ascending(100_000, 1);
        List<ScanFilter> filters = List.of(new ScanFilter.InRange(0, new Range(40_000, 40_010), false));
        assertThat(Scans.unpruned(new HeapFile(bytes).source(), 0, filters))
                .isEqualTo(IntStream.range(32_768, 65_536)
                        .mapToObj(String::valueOf)
                        .toList());
        bytes[1000] ^= 1;
        assertFails(() -> Scans.all(new HeapFile(bytes).source()), "KD001", "row group 0", "checksum");
    }

    @Test
    void writerThatRunsFarAheadIsHeldBack() {
        try (Allocator allocator = new Allocator(new LimitedBudget(64 << 20))) {
            FileSink sink = sink(List.of(new Column("n", Primitive.BIGINT)), "none", allocator);
            Batch batch = new Batch(4096, List.of(new ColumnVector(Encoding.INT32, Selections.IDENTITY, 0)));
            BatchSink.Writer slow = sink.writer();
            BatchSink.Writer quick = sink.writer();
            slow.beginMorsel(0);
            quick.beginMorsel(1);
            while (quick.demand() == Progress.MORE) {
                quick.accept(batch);
            }
            assertThat(slow.demand()).isEqualTo(Progress.MORE);
            slow.endMorsel();
            assertThat(quick.demand()).isEqualTo(Progress.MORE);
            assertThat(allocator.heldBytes()).isLessThan(6 << 20);
        }
    }

    @Test
    void refusesWhatParquetCannotHold() {
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            Column column = new Column("a", Primitive.INT);
            assertFails(() -> sink(List.of(column), "brotli", allocator), "0A000", "brotli");
            assertFails(
                    () -> sink(List.of(column, new Column("A", Primitive.INT)), "none", allocator), "42711", "twice");
            assertFails(
                    () -> sink(List.of(new Column("s", new NestedType.StructType(List.of()))), "none", allocator),
                    "0A000",
                    "struct");
        }
    }

    private static FileSink sink(List<Column> columns, String compression, Allocator allocator) {
        return new ParquetSink(
                columns,
                compression,
                Channels.newChannel(OutputStream.nullOutputStream()),
                QueryResources.serial(allocator));
    }

    /// A file of the integers below `rows`, each divided by `divisor`.
    static byte[] ascending(int rows, int divisor) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            FileSink sink = new ParquetSink(
                    List.of(new Column("n", Primitive.INT)),
                    "none",
                    Channels.newChannel(bytes),
                    QueryResources.serial(allocator));
            BatchSink.Writer writer = sink.writer();
            writer.beginMorsel(0);
            long values = allocator.allocate(4096 * Integer.BYTES);
            for (int first = 0; first < rows; first += 4096) {
                for (int row = 0; row < 4096; row++) {
                    Selections.put(values, row, (first + row) / divisor);
                }
                writer.accept(
                        new Batch(Math.min(4096, rows - first), List.of(new ColumnVector(Encoding.INT32, values, 0))));
            }
            writer.endMorsel();
            writer.finish();
            sink.finish();
        }
        return bytes.toByteArray();
    }

    @Test
    void integersOfEveryWidthAreWrittenAsDifferences() throws Exception {
        SplittableRandom random = new SplittableRandom(5);
        try (DuckDb duck = new DuckDb();
                Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            List<Column> columns = List.of(new Column("n", Primitive.BIGINT));
            long slots = allocator.allocate(2048 * Long.BYTES);
            for (int bits = 12; bits < Long.SIZE; bits++) {
                long[] values = random.longs(
                                new int[] {1, 129, 513, 514, 2000}[bits % 5], -1L << (bits - 1), 1L << (bits - 1))
                        .toArray();
                IntStream.range(0, values.length).forEach(row -> Memory.putLong(slots + 8L * row, values[row]));
                Path file = folder.resolve(bits + ".parquet");
                try (var channel = Channels.newChannel(Files.newOutputStream(file))) {
                    FileSink sink = new ParquetSink(columns, "none", channel, QueryResources.serial(allocator));
                    BatchSink.Writer writer = sink.writer();
                    writer.beginMorsel(0);
                    writer.accept(new Batch(values.length, List.of(new ColumnVector(Encoding.INT64, slots, 0))));
                    writer.endMorsel();
                    writer.finish();
                    sink.finish();
                }

                List<List<String>> expected = Arrays.stream(values)
                        .mapToObj(value -> List.of(String.valueOf(value)))
                        .toList();
                assertThat(Scans.all(Scans.open(file))).isEqualTo(expected);
                assertThat(duck.read(file, columns)).isEqualTo(expected);
                assertThat(Files.size(file))
                        .isLessThan(1500 + (long) values.length * (bits < 56 ? bits + 1 : Long.SIZE) / Byte.SIZE);
            }
        }
    }
}
