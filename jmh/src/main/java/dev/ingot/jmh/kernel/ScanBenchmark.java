package dev.ingot.jmh.kernel;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.scan.FilteredScan;
import dev.ingot.runtime.scan.ScanCursor;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/// Whole scans of a loaded table on one thread, from setting up to the last selection.
@OperationsPerInvocation(AtEachWidth.ROWS)
public class ScanBenchmark extends AtEachWidth {
    private static final List<Column> COLUMNS = List.of(
            new Column("day", Primitive.INT),
            new Column("due", Primitive.INT),
            new Column("percent", Primitive.INT),
            new Column("key", Primitive.INT),
            new Column("word", Primitive.STRING),
            new Column("text", Primitive.STRING));
    private static final List<Integer> ALL_COLUMNS =
            IntStream.range(0, COLUMNS.size()).boxed().toList();
    private static final int DAY = 0;
    private static final int DUE = 1;
    private static final int PERCENT = 2;
    private static final int KEY = 3;
    private static final int WORD = 4;
    private static final int TEXT = 5;
    private static final int DAYS = 2500;
    private static final int KEYS = 200_000;
    private static final Bytes NOTHING = Bytes.utf8("");

    private static final ScanFilter A_YEAR = new ScanFilter.InRange(DAY, new Range(1000, 1364), false);
    private static final List<ScanFilter> RANGES = List.of(
            new ScanFilter.InRange(DUE, new Range(0, DAYS / 2), false),
            new ScanFilter.InRange(PERCENT, new Range(50, 75), false),
            A_YEAR);

    private final List<String> words = Stream.generate(this::word).limit(100).toList();
    private final QueryResources resources = QueryResources.serial(allocator);
    private TableSource table = new ValuesSource(COLUMNS, List.of());
    private ScanFilter someKeys = A_YEAR;

    @Override
    void prepare() {
        ValuesSource rows =
                new ValuesSource(COLUMNS, Stream.generate(this::row).limit(ROWS).toList());
        table = LoadedTable.copyOf(rows, resources, allocator.child());
        someKeys = new ScanFilter.InKeys(KEY, new KeySet.Bitmap(new Range(0, KEYS - 1), randomMask(KEYS, 0.05)));
    }

    @Benchmark
    public int threeRanges() {
        return count(RANGES);
    }

    @Benchmark
    public int keys() {
        return count(List.of(someKeys));
    }

    @Benchmark
    public int keysAndRange() {
        return count(List.of(someKeys, A_YEAR));
    }

    @Benchmark
    public int dictionaryAndColumns() {
        return count(List.of(
                new ScanFilter.CompareColumns(DAY, CompareOp.LESS, DUE),
                new ScanFilter.InStrings(WORD, List.of(Bytes.utf8(words.get(0)), Bytes.utf8(words.get(1))), false)));
    }

    @Benchmark
    public int plainStringEquals() {
        return count(List.of(new ScanFilter.CompareString(TEXT, CompareOp.EQUAL, Bytes.utf8(words.get(0)))));
    }

    @Benchmark
    public int prefix() {
        return count(List.of(new ScanFilter.Matches(TEXT, Bytes.utf8(words.get(0)), List.of(), NOTHING, false)));
    }

    @Benchmark
    public int twoInfixes() {
        List<Bytes> infixes = List.of(Bytes.utf8(words.get(0)), Bytes.utf8(words.get(1)));
        return count(List.of(new ScanFilter.Matches(TEXT, NOTHING, infixes, NOTHING, true)));
    }

    /// In nanoseconds a scan.
    @Benchmark
    @OperationsPerInvocation(1)
    public ScanCursor open() {
        try (FilteredScan scan = scan(RANGES)) {
            return scan.cursor();
        }
    }

    private FilteredScan scan(List<ScanFilter> filters) {
        return new FilteredScan(table, new ScanRequest(ALL_COLUMNS, filters, resources));
    }

    private int count(List<ScanFilter> filters) {
        try (FilteredScan scan = scan(filters)) {
            ScanCursor cursor = scan.cursor();
            int rows = 0;
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                cursor.open(morsel);
                for (int count = cursor.next(); count > 0; count = cursor.next()) {
                    rows += count;
                }
            }
            return rows;
        }
    }

    private List<Object> row() {
        StringJoiner text = new StringJoiner(" ");
        random.ints(random.nextInt(3, 11), 0, words.size()).forEach(word -> text.add(words.get(word)));
        return List.of(
                random.nextInt(DAYS),
                random.nextInt(DAYS),
                random.nextInt(100),
                random.nextInt(KEYS),
                words.get(random.nextInt(7)),
                text.toString());
    }

    private String word() {
        return new String(random.ints(6, 'a', 'q').toArray(), 0, 6);
    }
}
