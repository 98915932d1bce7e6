package dev.ingot.runtime.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.RandomFilters;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.RandomColumn;
import dev.ingot.runtime.vector.RandomVectors;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FilteredScanTest {
    private static final int SEEDS = Integer.getInteger("ingot.test.seeds", 500);

    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());

    @AfterEach
    void freeMemory() {
        allocator.close();
    }

    @Test
    void givesTheRowsThatPassEveryFilter() {
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Allocator data = allocator.child()) {
                checkRandomScan(seed, data);
            }
        }
    }

    private void checkRandomScan(int seed, Allocator data) {
        SplittableRandom random = new SplittableRandom(seed);
        int batchRows = new int[] {8, 72, 256, 512}[random.nextInt(4)];
        int rows = random.nextInt(3 * batchRows);
        DataType common = RandomColumn.TYPES.get(random.nextInt(RandomColumn.TYPES.size()));
        List<RandomColumn> columns = Stream.of(
                        common, common, random.nextBoolean() ? Primitive.BIGINT : Primitive.STRING)
                .map(type -> RandomColumn.of(random, type, rows))
                .toList();
        List<RandomFilters.Case> cases = Stream.generate(new RandomFilters(random, data, columns)::next)
                .limit(seed % 20 == 0 ? 0 : random.nextInt(1, 4))
                .toList();
        List<ScanFilter> filters =
                cases.stream().map(RandomFilters.Case::filter).toList();
        ShiftingSource source = new ShiftingSource(new RandomVectors(random, data), columns);

        List<Integer> found = new ArrayList<>();
        try (FilteredScan scan = scan(source, filters, batchRows)) {
            ScanCursor cursor = scan.cursor();
            cursor.open(0);
            for (int count; (count = cursor.next()) > 0; ) {
                assertThat(cursor.selection() == Selections.IDENTITY).isEqualTo(count == cursor.rows());
                found.addAll(checkBatch(source, columns, cursor, count));
            }
        }
        // A join's keys may let more rows through, but may drop none that match.
        assertThat(found).as("seed %d: %s", seed, filters).isSorted().doesNotHaveDuplicates();
        BitSet foundRows = new BitSet();
        found.forEach(foundRows::set);
        for (int row = 0; row < rows; row++) {
            int number = row;
            List<ScanFilter> failed = cases.stream()
                    .filter(test -> !test.passes().test(number))
                    .map(RandomFilters.Case::filter)
                    .toList();
            if (failed.isEmpty() != foundRows.get(row)) {
                assertThat(failed)
                        .as("seed %d, row %d: %s", seed, row, filters)
                        .isNotEmpty()
                        .allMatch(FilteredScanTest::isInexact);
            }
        }
    }

    private static boolean isInexact(ScanFilter filter) {
        return filter instanceof ScanFilter.InKeys(var _, KeySet keys, var _) && !(keys instanceof KeySet.Bitmap);
    }

    /// Checks the survivors' values, and returns their numbers in the table.
    private static List<Integer> checkBatch(
            ShiftingSource source, List<RandomColumn> columns, ScanCursor cursor, int count) {
        List<Integer> rows = IntStream.range(0, count)
                .mapToObj(i -> Selections.get(cursor.selection(), i))
                .toList();
        for (int column = 0; column < columns.size(); column++) {
            ColumnVector vector = cursor.column(column, cursor.selection(), count);
            List<Object> values = columns.get(column).values();
            assertThat(vector.encoding()).isEqualTo(source.format(column).encoding());
            assertThat(vector.dictionary()).isSameAs(source.format(column).dictionary());
            assertThat(rows.stream().map(row -> RandomVectors.read(vector, row)).toList())
                    .isEqualTo(rows.stream()
                            .map(row -> values.get(source.start() + row))
                            .toList());
        }
        return rows.stream().map(row -> source.start() + row).toList();
    }

    @Test
    void restsKeysThatDropAlmostNothingAndTriesThemAgain() {
        int half = 60_000;
        // Every key of the first half is in the set, and none of the second.
        ShiftingSource source = integers(2 * half, row -> row < half ? 1 : 2);
        ScanFilter keys = new ScanFilter.InKeys(0, RandomFilters.bitmap(allocator, List.of(1L)));

        assertThat(countRows(source, List.of(keys), 512)).isBetween(half, half + half / 2);
        assertThat(source.rowsRead[0]).isLessThan(half + half / 2);
    }

    @Test
    void movesAFilterThatDropsNothingBehindOneThatDropsAll() {
        int rows = 50_000;
        ShiftingSource source = integers(rows, row -> 1, row -> 2);
        Range one = new Range(1, 1);
        List<ScanFilter> filters =
                List.of(new ScanFilter.InRange(0, one, false), new ScanFilter.InRange(1, one, false));

        assertThat(countRows(source, filters, 64)).isZero();
        assertThat(source.rowsRead[0]).isLessThan(rows / 2);
    }

    @Test
    void freesItsBuffersWhenClosed() {
        ShiftingSource source = integers(0, row -> 0);
        long before = allocator.heldBytes();
        countRows(source, List.of(new ScanFilter.InIntegers(0, List.of(1L, 3L, 5L, 7L, 9L), false)), 2048);

        assertThat(allocator.heldBytes()).isEqualTo(before);
    }

    private ShiftingSource integers(int rows, IntToLongFunction... values) {
        List<RandomColumn> columns = Stream.of(values)
                .map(value -> IntStream.range(0, rows)
                        .<Object>mapToObj(value::applyAsLong)
                        .toList())
                .map(list -> new RandomColumn(Primitive.BIGINT, list, list::getFirst))
                .toList();
        return new ShiftingSource(new RandomVectors(new SplittableRandom(1), allocator), columns);
    }

    private int countRows(ShiftingSource source, List<ScanFilter> filters, int batchRows) {
        try (FilteredScan scan = scan(source, filters, batchRows)) {
            ScanCursor cursor = scan.cursor();
            cursor.open(0);
            return IntStream.generate(cursor::next)
                    .takeWhile(count -> count > 0)
                    .sum();
        }
    }

    private FilteredScan scan(TableSource source, List<ScanFilter> filters, int batchRows) {
        List<Integer> columns =
                IntStream.range(0, source.columns().size()).boxed().toList();
        QueryResources resources = new QueryResources(allocator, new Scheduler(), 1, batchRows, new Cancellation());
        return new FilteredScan(source, new ScanRequest(columns, filters, resources));
    }
}
