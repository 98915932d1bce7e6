package dev.ingot.runtime.arrow;

import static dev.ingot.runtime.table.Tables.columns;
import static dev.ingot.runtime.table.Tables.row;
import static dev.ingot.runtime.table.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.MemoryLimit;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.table.Tables;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TimeStampMilliVector;
import org.apache.arrow.vector.TimeStampNanoVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowTest {
    private final Tables tables = new Tables();
    private final BufferAllocator allocator = ArrowBatches.allocator(tables.budget());
    private final DictionaryProvider.MapDictionaryProvider dictionaries =
            new DictionaryProvider.MapDictionaryProvider();
    private final List<ValueVector> vectors = new ArrayList<>();

    @AfterEach
    void nothingLeaks() {
        vectors.forEach(ValueVector::close);
        allocator.close();
        tables.close();
    }

    private <V extends FieldVector> V vector(V vector, int rows, Consumer<V> filler) {
        vectors.add(vector);
        vector.allocateNew();
        filler.accept(vector);
        vector.setValueCount(rows);
        return vector;
    }

    private VarCharVector strings(String... values) {
        return vector(new VarCharVector("s", allocator), values.length, vector -> {
            for (int row = 0; row < values.length; row++) {
                if (values[row] != null) {
                    vector.setSafe(row, utf8(values[row]));
                }
            }
        });
    }

    private IntVector codes(VarCharVector entries, int... codes) {
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
        dictionaries.put(new org.apache.arrow.vector.dictionary.Dictionary(entries, encoding));
        FieldType type = new FieldType(true, new ArrowType.Int(32, true), encoding);
        return vector(
                new IntVector("d", type, allocator),
                codes.length,
                vector -> IntStream.range(0, codes.length).forEach(row -> vector.setSafe(row, codes[row])));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private ArrowSource register(FieldVector... columns) {
        return register(List.of(VectorSchemaRoot.of(columns)));
    }

    private ArrowSource register(List<VectorSchemaRoot> batches) {
        return ArrowSource.of(batches, dictionaries, tables.resources(), tables.owner());
    }

    /// A source's batches as results, each of which passes Arrow's own validation.
    private List<VectorSchemaRoot> results(TableSource source, int batchRows) {
        ArrowBatches batches =
                new ArrowBatches(source.columns().stream().map(Column::type).toList(), allocator);
        List<VectorSchemaRoot> roots = new ArrayList<>();
        tables.forEachBatch(source, batchRows, List.of(), batch -> {
            VectorSchemaRoot root = VectorSchemaRoot.create(ArrowBatches.schemaOf(source.columns()), allocator);
            vectors.addAll(root.getFieldVectors());
            try (ArrowRecordBatch copy = batches.copy(batch)) {
                new VectorLoader(root).load(copy);
            }
            // Arrow's validator takes every map for a faulty list.
            root.getFieldVectors().stream()
                    .filter(vector -> !(vector instanceof MapVector))
                    .forEach(ValueVectorUtility::validateFull);
            roots.add(root);
        });
        return roots;
    }

    private static List<String> texts(List<VectorSchemaRoot> roots, int column) {
        return roots.stream()
                .flatMap(root -> IntStream.range(0, root.getRowCount())
                        .mapToObj(row -> String.valueOf(root.getVector(column).getObject(row))))
                .toList();
    }

    private void assertRefused(SqlState state, String message, FieldVector... columns) {
        assertThatThrownBy(() -> register(columns))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(state));
    }

    @Test
    void everyFlatTypeGoesOutAndComesBack() {
        List<Column> columns = columns(
                Primitive.VOID,
                Primitive.BOOLEAN,
                Primitive.TINYINT,
                Primitive.SMALLINT,
                Primitive.INT,
                Primitive.BIGINT,
                Primitive.FLOAT,
                Primitive.DOUBLE,
                new DecimalType(9, 2),
                new DecimalType(38, 0),
                Primitive.STRING,
                Primitive.BINARY,
                Primitive.DATE,
                Primitive.TIMESTAMP,
                Primitive.TIMESTAMP_NTZ,
                IntervalType.YEAR_MONTH,
                IntervalType.DAY_TIME);
        List<List<Object>> rows = rows(2501, i -> {
            List<Object> values = row(
                    null,
                    i % 3 == 0,
                    i % 200 - 100,
                    -i,
                    i,
                    (long) -i,
                    i / 4f,
                    i / 8.0,
                    BigDecimal.valueOf(-i, 2),
                    BigDecimal.TEN.pow(30).multiply(BigDecimal.valueOf(-i)),
                    "ü" + i % 5,
                    Bytes.utf8("b" + i),
                    i,
                    i * 1000L,
                    -7L,
                    i,
                    1L << 40);
            values.set(i % 41 % values.size(), null);
            return values;
        });
        try (LoadedTable table = tables.load(columns, rows)) {
            List<VectorSchemaRoot> roots = results(table, 1000);
            assertThat(IntStream.range(0, columns.size())
                            .mapToObj(column -> texts(roots, column).get(column == 3 ? 4 : 3))
                            .limit(11))
                    .containsExactly(
                            "null",
                            "true",
                            "-97",
                            "-4",
                            "3",
                            "-3",
                            "0.75",
                            "0.375",
                            "-0.03",
                            "-3" + "0".repeat(30),
                            "ü3");
            try (ArrowSource source = register(roots)) {
                assertThat(source.columns()).isEqualTo(columns);
                assertThat(source.format(8).encoding()).isEqualTo(Encoding.INT64);
                assertThat(tables.read(source)).isEqualTo(rows);
                assertThat(tables.read(source, 8)).isEqualTo(rows);
            }
        }
    }

    @Test
    void scansInPlaceAndOutlivesTheCallersVectors() {
        BigIntVector keys = vector(
                new BigIntVector("k", allocator),
                10_000,
                vector -> IntStream.range(0, 10_000).forEach(row -> vector.setSafe(row, 2L * row)));
        long address = keys.getDataBufferAddress();
        try (ArrowSource source = register(keys)) {
            keys.close();
            assertThat(source.format(0).guarantees())
                    .isEqualTo(new Guarantees(false, new Range(0, 19_998), true, true, true));
            List<Long> addresses = new ArrayList<>();
            tables.forEachBatch(
                    source,
                    2048,
                    List.of(new ScanFilter.InRange(0, new Range(5000, 5001), false)),
                    batch -> addresses.add(batch.columns().getFirst().values()));
            assertThat(addresses).containsExactly(address + 2048 * Long.BYTES);
        }
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    @Test
    void convertsOtherLayouts() {
        String longText = "more than twelve bytes";
        try (ArrowSource source = register(
                vector(new UInt1Vector("a", allocator), 2, vector -> vector.set(0, 200)),
                vector(new UInt8Vector("b", allocator), 2, vector -> vector.set(0, -1)),
                vector(new TimeStampMilliVector("c", allocator), 2, vector -> vector.set(0, -5)),
                vector(new TimeStampNanoVector("d", allocator), 2, vector -> vector.set(1, 7000)),
                vector(new DateMilliVector("e", allocator), 2, vector -> vector.set(0, -86_400_000)),
                vector(new LargeVarCharVector("f", allocator), 2, vector -> vector.setSafe(1, utf8("large"))),
                vector(new ViewVarCharVector("g", allocator), 2, vector -> {
                    vector.setSafe(0, utf8("short"));
                    vector.setSafe(1, utf8(longText));
                }))) {
            assertThat(tables.read(source))
                    .containsExactly(
                            row(200, new BigDecimal("18446744073709551615"), -5000L, null, -1, null, "short"),
                            row(null, null, null, 7L, null, "large", longText));
        }
    }

    @Test
    void sortsADictionaryWithRepeatsAndNulls() {
        try (ArrowSource source = register(codes(strings("pear", null, "apple", "pear"), 3, 1, 2, 0))) {
            assertThat(source.format(0).dictionary().size()).isEqualTo(2);
            assertThat(source.format(0).guarantees().nullable()).isTrue();
            assertThat(tables.read(source)).containsExactly(row("pear"), row((Object) null), row("apple"), row("pear"));
        }
    }

    @Test
    void spellsOutALargeDictionary() {
        String[] entries =
                IntStream.range(0, 70_000).mapToObj(Integer::toString).toArray(String[]::new);
        try (ArrowSource source = register(codes(strings(entries), 69_999, 4))) {
            assertThat(tables.read(source)).containsExactly(row("69999"), row("4"));
        }
    }

    @Test
    void nestedValuesPassThrough() {
        ListVector lists = vector(ListVector.empty("l", allocator), 20, vector -> {
            var writer = vector.getWriter();
            for (int row = 0; row < 20; row += 1 + row % 2) {
                writer.setPosition(row);
                writer.startList();
                for (int element = 0; element < row % 4; element++) {
                    writer.struct().start();
                    writer.struct().varChar("name").writeVarChar("n" + row + element);
                    writer.struct().bit("odd").writeBit(element % 2);
                    if (element != 1) {
                        writer.struct().decimal("cost", 2, 9).writeDecimal(BigDecimal.valueOf(-row, 2));
                    }
                    writer.struct().end();
                }
                writer.endList();
            }
        });
        MapVector maps = vector(MapVector.empty("m", allocator, false), 20, vector -> {
            var writer = vector.getWriter();
            for (int row = 0; row < 20; row += 3) {
                writer.setPosition(row);
                writer.startMap();
                writer.startEntry();
                writer.key().bigInt().writeBigInt(row);
                writer.value().float8().writeFloat8(row / 2.0);
                writer.endEntry();
                writer.endMap();
            }
        });
        List<VectorSchemaRoot> given = List.of(VectorSchemaRoot.of(lists, maps));
        try (ArrowSource source = register(given)) {
            assertThat(source.columns().stream().map(column -> column.type().sql()))
                    .containsExactly(
                            "ARRAY<STRUCT<name: STRING, odd: BOOLEAN, cost: DECIMAL(9,2)>>", "MAP<BIGINT, DOUBLE>");
            List<VectorSchemaRoot> roots = results(source, 8);
            assertThat(texts(roots, 0)).isEqualTo(texts(given, 0));
            assertThat(texts(roots, 1)).isEqualTo(texts(given, 1));
        }
        lists.getOffsetBuffer().setInt(20 * Integer.BYTES, 9999);
        assertRefused(SqlState.INVALID_ARGUMENT, "\"l\" has the offset 9999", lists);
    }

    @Test
    void readsEveryKindOfListWithAnyChild() {
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
        dictionaries.put(new org.apache.arrow.vector.dictionary.Dictionary(strings("b", null, "a"), encoding));
        FixedSizeListVector pairs = FixedSizeListVector.empty("p", 2, allocator);
        IntVector codes = pairs.<IntVector>addOrGetVector(new FieldType(true, new ArrowType.Int(32, true), encoding))
                .getVector();
        vector(pairs, 2, vector -> {
            vector.setNotNull(0);
            vector.setNotNull(1);
            IntStream.range(0, 4).forEach(index -> codes.setSafe(index, index % 3));
        });
        LargeListVector large = LargeListVector.empty("l", allocator);
        UInt1Vector bytes = large.<UInt1Vector>addOrGetVector(FieldType.nullable(new ArrowType.Int(8, false)))
                .getVector();
        vector(large, 2, vector -> {
            vector.startNewValue(1);
            bytes.setSafe(0, 200);
            vector.endValue(1, 1);
        });
        try (ArrowSource source = register(pairs, large)) {
            assertThat(source.columns().stream().map(column -> column.type().sql()))
                    .containsExactly("ARRAY<STRING>", "ARRAY<SMALLINT>");
            List<VectorSchemaRoot> roots = results(source, 8);
            assertThat(texts(roots, 0)).containsExactly("[\"b\",null]", "[\"a\",\"b\"]");
            assertThat(texts(roots, 1)).containsExactly("null", "[200]");
        }
        large.getOffsetBuffer().setLong(2 * Long.BYTES, 1L << 32);
        assertRefused(SqlState.INVALID_ARGUMENT, "has the offset 4294967296", large);
    }

    @Test
    void refusesOffsetsOutsideTheBytes() {
        for (int offset : new int[] {-1, 1, Integer.MAX_VALUE}) {
            VarCharVector strings = strings("ab", "cd");
            strings.getOffsetBuffer().setInt(2 * Integer.BYTES, offset);
            assertRefused(SqlState.INVALID_ARGUMENT, "\"s\" has the offset " + offset + " at row 2", strings);
        }
    }

    @Test
    void refusesAViewOutsideItsBuffers() {
        ViewVarCharVector views = vector(
                new ViewVarCharVector("v", allocator), 1, vector -> vector.setSafe(0, utf8("more than twelve bytes")));
        views.getDataBuffer().setInt(8, 3);
        assertRefused(SqlState.INVALID_ARGUMENT, "a view outside its buffers", views);
    }

    @Test
    void refusesCodesOutsideTheDictionary() {
        assertRefused(SqlState.INVALID_ARGUMENT, "the code 2 in row 1", codes(strings("a", "b"), 0, 2));
        assertRefused(SqlState.INVALID_ARGUMENT, "the code -1 in row 0", codes(strings("a", "b"), -1));
    }

    @Test
    void refusesValuesThatTheirTypeCannotHold() {
        assertRefused(
                SqlState.INVALID_ARGUMENT,
                "too many digits",
                vector(new DecimalVector("d", allocator, 3, 1), 1, vector -> vector.set(0, 1000)));
        assertRefused(
                SqlState.INVALID_ARGUMENT,
                "TIMESTAMP_NTZ cannot hold",
                vector(new TimeStampNanoVector("t", allocator), 1, vector -> vector.set(0, 1)));
    }

    @Test
    void refusesShortVectorsAndBuffers() {
        assertRefused(SqlState.INVALID_ARGUMENT, "has 1 values where 2 are needed", strings("a", "b"), strings("a"));
        IntVector integers = vector(new IntVector("i", allocator), 0, _ -> {});
        try (ArrowBuf validity = allocator.buffer(8);
                ArrowBuf data = allocator.buffer(8)) {
            integers.loadFieldBuffers(new ArrowFieldNode(64, 1), List.of(validity, data));
        }
        assertRefused(SqlState.INVALID_ARGUMENT, "data buffer of 8 bytes where 256 are needed", integers);
    }

    @Test
    void refusesOtherTypesAndMixedSchemas() {
        assertRefused(
                SqlState.UNSUPPORTED,
                "Time(SECOND, 32)",
                vector(new org.apache.arrow.vector.TimeSecVector("t", allocator), 0, _ -> {}));
        List<VectorSchemaRoot> mixed = List.of(
                VectorSchemaRoot.of(strings("a")),
                VectorSchemaRoot.of(vector(new IntVector("s", allocator), 1, _ -> {})));
        assertThatThrownBy(() -> register(mixed)).hasMessageContaining("differ in schema");
    }

    @Test
    void resultsCountAgainstTheBudget() {
        ValuesSource source =
                new ValuesSource(columns(Primitive.BIGINT, Primitive.STRING), List.of(row(1L, "x".repeat(100_000))));
        tables.budget().setLimit(new MemoryLimit.Fixed(200_000));
        assertThatThrownBy(() -> results(source, 8))
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state()).isEqualTo(SqlState.OUT_OF_MEMORY))
                .hasStackTraceContaining("RecordBatchWriter");
    }
}
