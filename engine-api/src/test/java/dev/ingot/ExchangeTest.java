package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

/// Readers, C streams, records and rows, on their way in and out. Closing an allocator fails if a buffer is left.
class ExchangeTest extends EngineFixture {
    private enum Size {
        SMALL,
        LARGE
    }

    private record Line(String item, Size size) {}

    private record Order(
            long orderKey,
            Integer rank,
            LocalDate day,
            UUID id,
            Line first,
            List<Line> lines,
            Map<String, Instant> steps) {}

    @Test
    void recordsGoInAndComeOut() {
        Line line = new Line("tea", Size.LARGE);
        List<Order> orders = List.of(
                new Order(
                        1,
                        5,
                        LocalDate.of(2020, 1, 2),
                        new UUID(1, 2),
                        line,
                        List.of(line, new Line(null, Size.SMALL)),
                        Map.of("paid", Instant.EPOCH)),
                new Order(2, null, null, null, null, List.of(), null));
        session.register("orders", Order.class, orders);
        assertThat(session.sql("TABLE orders").collect(Order.class)).isEqualTo(orders);
        assertThat(session.dataFrame(Order.class, orders).collect(Order.class)).isEqualTo(orders);
        assertThat(rows("SELECT CAST(lines AS STRING) FROM orders"))
                .containsExactly("[{tea, LARGE}, {null, SMALL}]", "[]");
        assertThat(Results.lines(session.query("SELECT size(?)", List.of(1, 2L))))
                .containsExactly("2");
    }

    @Test
    void aComponentTakesOnlyWhatItHolds() {
        record Total(int lineCount, double amount) {}
        assertThat(session.sql("SELECT 1.5 AS AMOUNT, 0 other, count(*) AS line_count")
                        .collect(Total.class))
                .containsExactly(new Total(1, 1.5));
        Map.of(
                        "NULL line_count",
                        "22004",
                        "3000000000 line_count",
                        "22003",
                        "1.5 line_count",
                        "22003",
                        "'1' line_count",
                        "42K09",
                        "1 other",
                        "42703",
                        "1 line_count, 2 linecount",
                        "42704")
                .forEach((column, state) -> failure(
                        state, () -> session.sql("SELECT 1 amount, " + column).collect(Total.class)));
    }

    @Test
    void rowsAreReadAsTheyAreNeeded() {
        ResultRow second;
        try (Stream<ResultRow> rows = session.query("SELECT id, NULL AS nothing FROM range(1000000000000)")
                .rows()) {
            second = rows.skip(1).findFirst().orElseThrow();
        }
        assertThat(engine.memoryInUse()).isZero();
        assertThat(second.values()).containsExactly(1L, null);
        assertThat(second.get("ID", int.class)).isOne();
        assertThat(second.get("nothing", String.class)).isNull();
    }

    @Test
    void aReaderIsCopiedWithEveryKindOfString() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, new ArrowType.Int(32, true));
        try (BufferAllocator allocator = new RootAllocator()) {
            IntVector codes = new IntVector("coded", new FieldType(true, encoding.getIndexType(), encoding), allocator);
            LargeVarCharVector large = new LargeVarCharVector("large", allocator);
            ViewVarCharVector views = new ViewVarCharVector("viewed", allocator);
            try (VarCharVector entries = new VarCharVector("entries", allocator);
                    VectorSchemaRoot root = VectorSchemaRoot.of(codes, large, views);
                    ArrowStreamWriter writer = new ArrowStreamWriter(
                            root,
                            new DictionaryProvider.MapDictionaryProvider(new Dictionary(entries, encoding)),
                            bytes)) {
                for (String text : List.of("short", "longer than a view holds")) {
                    root.allocateNew();
                    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
                    entries.setSafe(0, utf8);
                    entries.setValueCount(1);
                    codes.setSafe(0, 0);
                    large.setSafe(0, utf8);
                    views.setSafe(0, utf8);
                    root.setRowCount(2);
                    writer.writeBatch();
                }
            }
            try (ArrowReader reader = new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator)) {
                session.register("t", reader);
            }
        }
        assertThat(rows("SELECT coded, coded = large AND large = viewed FROM t"))
                .containsExactly("short\ttrue", "NULL\tNULL", "longer than a view holds\ttrue", "NULL\tNULL");
    }

    @Test
    void rowsCrossTheCStreamInterface() {
        String sql = "SELECT id, concat('n', id) name, array(id, NULL) pair FROM range(10000)";
        try (BufferAllocator allocator = new RootAllocator();
                ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            ArrowCStreams.export(session.sql(sql), stream.memoryAddress(), allocator);
            ArrowCStreams.register(session, "t", stream.memoryAddress());
            failure("39000", () -> ArrowCStreams.register(session, "released", stream.memoryAddress()));
        }
        assertThat(rows("TABLE t")).isEqualTo(rows(sql));
    }
}
