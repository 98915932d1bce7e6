package dev.ingot.runtime.table;

import static dev.ingot.runtime.table.Tables.columns;
import static dev.ingot.runtime.table.Tables.row;
import static dev.ingot.runtime.table.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.MemoryLimit;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadedTableTest {
    private static final List<Column> EVERY_TYPE = columns(
            Primitive.VOID,
            Primitive.BOOLEAN,
            Primitive.SMALLINT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            new DecimalType(15, 2),
            new DecimalType(38, 4),
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.DATE);

    @AutoClose
    private final Tables tables = new Tables();

    private static List<Object> randomRow(SplittableRandom random) {
        List<Object> values = row(
                null,
                random.nextBoolean(),
                random.nextInt(-300, 300),
                random.nextLong() >> random.nextInt(64),
                (float) random.nextGaussian(),
                random.nextInt(9) == 0 ? Double.NaN : random.nextGaussian(),
                BigDecimal.valueOf(random.nextInt(), 2),
                new BigDecimal(BigInteger.valueOf(random.nextLong()).shiftLeft(random.nextInt(60)), 4),
                "é".repeat(random.nextInt(12)),
                new Bytes(BigInteger.valueOf(random.nextLong()).toByteArray()),
                random.nextInt(20_000));
        values.replaceAll(value -> random.nextInt(10) == 0 ? null : value);
        return values;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 9, 2049, 13_000})
    void keepsEveryValueInOrder(int count) {
        SplittableRandom random = new SplittableRandom(count);
        List<List<Object>> rows = rows(count, _ -> randomRow(random));
        ValuesSource values = new ValuesSource(EVERY_TYPE, rows);
        assertThat(tables.read(values)).isEqualTo(rows);
        try (LoadedTable table = LoadedTable.copyOf(values, tables.resources(), tables.owner())) {
            assertThat(tables.read(table)).isEqualTo(rows);
            assertThat(tables.read(table, 8)).isEqualTo(rows);
            // VALUES measures its constants on the heap, by other means.
            for (int column = 0; column < EVERY_TYPE.size(); column++) {
                ColumnStatistics expected = values.statistics().columns().get(column);
                ColumnStatistics found = table.statistics().columns().get(column);
                assertThat(row(found.min(), found.max(), found.nulls()))
                        .isEqualTo(row(expected.min(), expected.max(), expected.nulls()));
                long distinct = expected.distinct().orElseThrow();
                assertThat(found.distinct().orElseThrow()).isBetween(distinct * 96 / 100, distinct * 104 / 100);
            }
        }
    }

    @Test
    void takesOneNarrowestWidthForTheWholeTable() {
        List<List<Object>> rows = rows(
                20_000,
                i -> row(
                        i % 100 - 128L,
                        i == 19_999 ? 128L : 0L,
                        BigDecimal.valueOf(i == 0 ? 40_000 : 1, 2),
                        i == 9000 ? Long.MIN_VALUE : 1L));
        try (LoadedTable table = tables.load(
                columns(Primitive.BIGINT, Primitive.BIGINT, new DecimalType(15, 2), Primitive.BIGINT), rows)) {
            List<Encoding> expected = List.of(Encoding.INT8, Encoding.INT16, Encoding.INT32, Encoding.INT64);
            assertThat(IntStream.range(0, 4)
                            .mapToObj(column -> table.format(column).encoding()))
                    .isEqualTo(expected);
            assertThat(tables.read(table)).isEqualTo(rows);
            tables.forEachBatch(
                    table,
                    2048,
                    List.of(),
                    batch -> assertThat(batch.columns()).allMatch(vector -> vector.validity() == 0));
        }
    }

    @Test
    void aDictionaryMayOutgrowTwoByteCodes() {
        List<List<Object>> rows = rows(160_000, i -> row("v" + i / 2 * 7 % 40_000));
        try (LoadedTable table = tables.load(columns(Primitive.STRING), rows)) {
            assertThat(table.format(0).encoding()).isEqualTo(Encoding.INT32);
            assertThat(table.format(0).dictionary().size()).isEqualTo(40_000);
            assertThat(tables.read(table)).isEqualTo(rows);
        }
    }

    @Test
    void repetitiveStringsGetASortedDictionaryAndOthersOffsets() {
        // The last column repeats at first, and so starts out as codes.
        List<List<Object>> rows =
                rows(120_000, i -> row("v" + i * 7 % 300, i % 11 == 0 ? null : "text " + (i < 5000 ? 0 : i)));
        try (LoadedTable table = tables.load(columns(Primitive.STRING, Primitive.STRING), rows)) {
            Dictionary dictionary = table.format(0).dictionary();
            assertThat(table.format(0).encoding()).isEqualTo(Encoding.INT16);
            assertThat(IntStream.range(0, dictionary.size())
                            .mapToObj(code -> Cells.get(Primitive.STRING, dictionary.entries(), code)))
                    .isEqualTo(IntStream.range(0, 300)
                            .mapToObj(i -> "v" + i)
                            .sorted()
                            .toList());
            assertThat(table.format(1).encoding()).isEqualTo(Encoding.OFFSETS);
            assertThat(tables.read(table)).isEqualTo(rows);
            try (LoadedTable copy = LoadedTable.copyOf(table, tables.resources(), tables.owner())) {
                assertThat(copy.format(0).dictionary()).isNotSameAs(dictionary);
                assertThat(tables.read(copy)).isEqualTo(rows);
            }
        }
    }

    @Test
    void measuresGuarantees() {
        int count = 70_000;
        List<List<Object>> rows = rows(
                count,
                i -> row(
                        i + 5L,
                        i / 3L,
                        i * 7919L % count,
                        i * 0x9E3779B97F4A7C15L,
                        (i == count - 1 ? 17 : i) * 0x9E3779B97F4A7C15L,
                        i == 40_000 ? null : (Long) (long) i,
                        i % 8192L));
        DataType[] types = Collections.nCopies(7, Primitive.BIGINT).toArray(DataType[]::new);
        try (LoadedTable table = tables.load(columns(types), rows)) {
            List<Guarantees> found = IntStream.range(0, 7)
                    .mapToObj(column -> table.format(column).guarantees())
                    .toList();
            assertThat(found.getFirst().range()).isEqualTo(new Range(5, count + 4));
            assertThat(found)
                    .extracting(Guarantees::unique)
                    .containsExactly(true, false, true, true, false, false, false);
            assertThat(found)
                    .extracting(Guarantees::ascending)
                    .containsExactly(true, true, false, false, false, false, false);
            assertThat(found)
                    .extracting(Guarantees::nullable)
                    .containsExactly(false, false, false, false, false, true, false);
            assertThat(Stream.of(1, 5, 6)
                            .map(column -> table.statistics()
                                    .columns()
                                    .get(column)
                                    .distinct()
                                    .orElseThrow()))
                    .containsExactly(23_334L, 69_999L, 8192L);
        }
    }

    @Test
    void theTwoZerosAndAllNansAreOneValue() {
        List<List<Object>> rows = List.of(row(-0.0, 1.0), row(0.0, Double.NaN), row(1.0, Double.longBitsToDouble(-1)));
        try (LoadedTable table = tables.load(columns(Primitive.DOUBLE, Primitive.DOUBLE), rows)) {
            for (TableSource source : List.of(table, new ValuesSource(table.columns(), rows))) {
                assertThat(Stream.of(0, 1).map(column -> source.format(column).guarantees()))
                        .allMatch(Guarantees::ascending)
                        .noneMatch(Guarantees::unique);
            }
        }
    }

    @Test
    void theSampleIsAlignedAndNotFooledByAPeriod() {
        List<List<Object>> rows = rows(100_000, i -> row(i, i % 100 == 0, "r" + i % 4));
        try (LoadedTable table = tables.load(columns(Primitive.INT, Primitive.BOOLEAN, Primitive.STRING), rows)) {
            List<List<Object>> samples = table.statistics().columns().stream()
                    .map(ColumnStatistics::sample)
                    .toList();
            assertThat(samples.getFirst()).hasSizeBetween(900, 1100);
            for (int i = 0; i < samples.getFirst().size(); i++) {
                assertThat(row(
                                samples.get(0).get(i),
                                samples.get(1).get(i),
                                samples.get(2).get(i)))
                        .isEqualTo(rows.get((Integer) samples.get(0).get(i)));
            }
            assertThat(Collections.frequency(samples.get(1), true)).isBetween(2, 25);
        }
    }

    @Test
    void zoneMapsLeaveOutRowsThatCannotMatch() {
        List<List<Object>> rows = rows(50_000, i -> row((long) i, i == 49_999 ? null : "k" + i / 10_000, i / 2.0));
        try (LoadedTable table = tables.load(columns(Primitive.BIGINT, Primitive.STRING, Primitive.DOUBLE), rows)) {
            assertThat(tables.read(table, new ScanFilter.InIntegers(0, List.of(10L, 30_000L), false)))
                    .hasSize(2 * RowGroupScan.ZONE_ROWS)
                    .contains(rows.get(10), rows.get(30_000));
            assertThat(tables.read(table, 24, new ScanFilter.CompareString(1, CompareOp.EQUAL, Bytes.utf8("k2"))))
                    .hasSizeLessThan(15_000)
                    .containsSequence(rows.subList(20_000, 30_000));
            assertThat(tables.read(table, new ScanFilter.IsNull(1)))
                    .hasSizeLessThan(3000)
                    .endsWith(rows.getLast());
            assertThat(tables.read(table, new ScanFilter.CompareFloating(2, CompareOp.LESS, 0)))
                    .isEmpty();
        }
    }

    @Test
    void ordersMorselsByPositionAndPacksSmallOnes() {
        List<Column> columns = columns(Primitive.INT, Primitive.STRING);
        TableBuilder builder = new TableBuilder(
                List.of("c0", "c1"),
                List.of(ColumnFormat.plain(Primitive.INT), ColumnFormat.plain(Primitive.STRING)),
                tables.resources(),
                tables.owner());
        List<List<Object>> rows = rows(900, i -> row(i, i % 7 == 0 ? null : "s" + i % 200));
        for (int parity = 1; parity >= 0; parity--) {
            BatchSink.Writer writer = builder.writer();
            for (int morsel = parity; morsel < 300; morsel += 2) {
                writer.beginMorsel(morsel);
                tables.forEachBatch(
                        new ValuesSource(columns, rows.subList(3 * morsel, 3 * morsel + 3)),
                        8,
                        List.of(),
                        writer::accept);
                writer.endMorsel();
            }
            writer.finish();
        }
        try (LoadedTable table = builder.finish()) {
            assertThat(tables.read(table)).isEqualTo(rows);
            List<Integer> batches = new ArrayList<>();
            tables.forEachBatch(table, 2048, List.of(), batch -> batches.add(batch.rows()));
            assertThat(batches).containsExactly(900);
        }
    }

    @Test
    void analyzesAnySource() {
        TableStatistics statistics = Survey.analyze(new RangeSource(99_999, -1, -3), tables.resources());
        ColumnStatistics id = statistics.columns().getFirst();
        assertThat(row(statistics.rows(), id.distinct().orElseThrow(), id.min(), id.max()))
                .containsExactly(33_334L, 33_334L, 0L, 99_999L);
    }

    @Test
    void insertsLeaveEarlierSnapshotsAlone() {
        SplittableRandom random = new SplittableRandom(1);
        List<List<Object>> all = new ArrayList<>();
        List<LoadedTable> snapshots = new ArrayList<>(List.of(tables.load(EVERY_TYPE, all)));
        for (int insert = 0; insert < 40; insert++) {
            List<List<Object>> rows = rows(insert == 0 ? 500 : random.nextInt(20), _ -> randomRow(random));
            all.addAll(rows);
            snapshots.add(insert(snapshots.getLast(), rows));
        }
        for (LoadedTable snapshot : snapshots) {
            try (snapshot) {
                assertThat(tables.read(snapshot)).isEqualTo(all.subList(0, (int) snapshot.maxRows()));
                assertThat(snapshot.statistics().columns().stream()
                                .map(column -> column.sample().size())
                                .distinct())
                        .hasSize(1);
            }
        }
        assertThat(snapshots.getLast().maxRows()).isEqualTo(all.size());
    }

    @Test
    void anInsertSharesTheOldRowsAndKeepsOnlyTrueGuarantees() {
        List<Column> columns = columns(Primitive.BIGINT, Primitive.STRING);
        List<List<Object>> rows = rows(30_000, i -> row((long) i, "k" + i % 3));
        try (LoadedTable base = tables.load(columns, rows);
                LoadedTable alike = insert(base, List.of(row(1L << 40, "k1")));
                LoadedTable unlike = insert(base, List.of(row(7L, "new"), row(-1L, null)))) {
            assertThat(alike.heldBytes() - base.heldBytes()).isLessThan(1000);
            assertThat(alike.format(0).guarantees())
                    .isEqualTo(new Guarantees(false, new Range(0, 1L << 40), true, true, true));
            assertThat(alike.format(1).dictionary()).isSameAs(base.format(1).dictionary());
            assertThat(tables.read(alike)).hasSize(30_001).endsWith(row(1L << 40, "k1"));

            assertThat(unlike.format(0).guarantees())
                    .isEqualTo(new Guarantees(false, new Range(-1, 29_999), false, false, true));
            assertThat(unlike.format(1).guarantees().nullable()).isTrue();
            assertThat(tables.read(unlike).subList(29_999, 30_002))
                    .containsExactly(rows.getLast(), row(7L, "new"), row(-1L, null));
        }
    }

    private LoadedTable insert(LoadedTable table, List<List<Object>> rows) {
        try (LoadedTable added = tables.load(table.columns(), rows)) {
            return table.append(added, tables.resources(), tables.owner());
        }
    }

    @Test
    void staysUntilItsLastReferenceCloses() {
        LoadedTable table = tables.load(columns(Primitive.INT), List.of(row(1)));
        assertThat(table.retain()).isTrue();
        table.close();
        assertThat(tables.read(table)).containsExactly(row(1));
        table.close();
        assertThat(table.retain()).isFalse();
    }

    @Test
    void aLoadThatRunsOutOfMemoryLeaksNothing() {
        tables.budget().setLimit(new MemoryLimit.Fixed(2 << 20));
        try (Allocator owner = tables.owner()) {
            assertThatThrownBy(() -> LoadedTable.copyOf(new RangeSource(0, 1 << 24, 1), tables.resources(), owner))
                    .isInstanceOfSatisfying(
                            QueryException.class,
                            failure -> assertThat(failure.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
        }
    }
}
