package dev.ingot.formats.parquet;

import com.code_intelligence.jazzer.api.HookType;
import com.code_intelligence.jazzer.api.MethodHook;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.scan.FilteredScan;
import dev.ingot.runtime.scan.ScanCursor;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/// The target of `scripts/fuzz parquet`. Any failure but a [QueryException] that names the file is a finding.
public final class ParquetFuzzer {
    private static final long BUDGET = 32 << 20;

    /// A few bytes of runs can validly stand for billions of rows.
    private static final int MOST_BATCHES = 24;

    private static final long MOST_ENTRIES = 1 << 20;

    private ParquetFuzzer() {}

    /// Writes small valid files into a folder.
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        List<String> queries = List.of(
                "SELECT i, i::INT AS small, 'v' || i * 97 AS text, i / 3 AS real, i % 2 = 0 AS flag FROM range(40) AS t (i)",
                "SELECT [i, NULL] AS list, {'a': MAP {'k' || i % 2: [i]}} AS deep FROM range(9) AS t (i)",
                "SELECT (i % 2)::DECIMAL(30,2) AS wide, uuid() AS id, i::UBIGINT AS big, make_timestamp_ns(i) AS at FROM range(9) AS t (i)");
        try (DuckDb duck = new DuckDb()) {
            int seed = 0;
            for (String codec : List.of("uncompressed", "snappy", "zstd", "gzip", "lz4_raw")) {
                for (String query : queries) {
                    duck.write(
                            folder.resolve("duck" + seed++),
                            query,
                            "PARQUET_VERSION v2, WRITE_BLOOM_FILTER false, COMPRESSION " + codec);
                }
            }
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int seed = 0; seed < 2 * RandomTable.LEAVES.size(); seed++) {
            DataType type = seed % 2 == 0 ? RandomTable.LEAVES.get(seed / 2) : RandomTable.type(random, 3);
            try (RandomTable table = new RandomTable(random, List.of(type), 12)) {
                Files.write(folder.resolve("own" + seed), table.toParquet("none"));
            }
        }
        Files.write(folder.resolve("indexed"), ParquetSinkTest.ascending(70_000, 20_000));
        Files.write(folder.resolve("page"), new byte[4 * FuzzedPage.CHOICES]);
        for (CraftedEncodingsTest.Sample sample : CraftedEncodingsTest.samples()) {
            Files.write(folder.resolve(sample.name()), sample.file());
        }
    }

    /// Hides checksums, which would keep changed pages from the decoders.
    @MethodHook(
            type = HookType.REPLACE,
            targetClassName = "dev.ingot.formats.parquet.PageHeader",
            targetMethod = "checksum")
    public static OptionalInt noChecksum(MethodHandle method, Object header, Object[] arguments, int hook) {
        return OptionalInt.empty();
    }

    /// An input is a whole file or, unless it starts as one, a [FuzzedPage].
    public static void fuzzerTestOneInput(byte[] bytes) {
        HeapFile file =
                new HeapFile(bytes.length < FuzzedPage.CHOICES || bytes[0] == 'P' ? bytes : FuzzedPage.file(bytes));
        tolerate(file, () -> {
            TableSource source = file.source();
            source.statistics();
            boolean endless = Footer.read(file).groups().stream()
                    .flatMap(group -> group.chunks().stream())
                    .anyMatch(chunk -> chunk.values() > MOST_ENTRIES);
            for (int column = 0; column < source.columns().size() && !endless; column++) {
                int chosen = column;
                tolerate(file, () -> skip(source, chosen));
                tolerate(file, () -> scan(source, chosen, List.of()));
                tolerate(
                        file,
                        () -> scan(
                                source,
                                chosen,
                                List.of(filter(source.columns().get(chosen).type()))));
            }
        });
        if (file.openCount != 0) {
            throw new AssertionError("the file was left open");
        }
    }

    private static void tolerate(HeapFile file, Runnable action) {
        try {
            action.run();
        } catch (QueryException refused) {
            if (!refused.reason().contains(file.name()) && !refused.state().equals(SqlState.OUT_OF_MEMORY)) {
                throw new AssertionError("the error does not name the file", refused);
            }
        }
    }

    private static ScanFilter filter(DataType type) {
        if (type.carrier().isInteger()) {
            return new ScanFilter.InRange(0, new Range(2, 20), false);
        }
        return type == Primitive.STRING
                ? new ScanFilter.CompareString(0, CompareOp.GREATER, Bytes.utf8("b"))
                : new ScanFilter.IsNotNull(0);
    }

    private static void scan(TableSource source, int column, List<ScanFilter> filters) {
        DataType type = source.columns().get(column).type();
        try (Allocator allocator = new Allocator(new LimitedBudget(BUDGET));
                Scheduler scheduler = new Scheduler();
                FilteredScan scan = new FilteredScan(
                        source,
                        new ScanRequest(
                                List.of(column),
                                filters,
                                new QueryResources(
                                        allocator, scheduler, 1, filters.isEmpty() ? 64 : 8, new Cancellation())))) {
            ScanCursor cursor = scan.cursor();
            int batches = 0;
            for (int morsel = 0; morsel < scan.morselCount() && batches < MOST_BATCHES; morsel++) {
                cursor.open(morsel);
                for (int count = cursor.next(); count > 0 && batches++ < MOST_BATCHES; count = cursor.next()) {
                    ColumnVector vector = cursor.column(0, cursor.selection(), count);
                    for (int i = 0; i < count; i++) {
                        Scans.cell(vector, Selections.get(cursor.selection(), i), type);
                    }
                }
            }
        }
    }

    /// Passes over the first batch, so that decoders skip as well as read.
    private static void skip(TableSource source, int column) {
        DataType type = source.columns().get(column).type();
        Scans.withScan(source, List.of(column), List.of(), 1, 8, scan -> {
            BatchReader reader = scan.reader();
            if (scan.morselCount() > 0) {
                reader.open(0);
                reader.next();
                if (reader.next() > 0) {
                    Scans.cell(reader.column(0, Selections.IDENTITY, 1), 0, type);
                }
            }
        });
    }
}
