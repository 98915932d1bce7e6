package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Random rows of random types, as batches and as the text that [Scans] and [DuckDb] should give for them.
final class RandomTable implements AutoCloseable {
    static final List<DataType> LEAVES = List.of(
            Primitive.BOOLEAN,
            Primitive.TINYINT,
            Primitive.SMALLINT,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.DATE,
            Primitive.TIMESTAMP,
            Primitive.TIMESTAMP_NTZ,
            new DecimalType(9, 2),
            new DecimalType(18, 0),
            new DecimalType(38, 10),
            IntervalType.YEAR_MONTH,
            new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.MINUTE),
            Primitive.VOID);

    private static final double[] SPECIAL = {Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private static final List<String> CHARACTERS = List.of("a", "b", "\u007F", "é", "ÿ", "\uFFFF", "😀");

    final List<Column> columns = new ArrayList<>();
    final List<Batch> batches = new ArrayList<>();
    final List<List<String>> rows = new ArrayList<>();

    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final NestedWriter out = new NestedWriter(new Arena(allocator));
    private final SplittableRandom random;

    /// Of the current column: how many different values it draws from, and how many in a hundred are NULL.
    private int variety;

    private int nullPercent;

    RandomTable(SplittableRandom random, List<DataType> types, int rowCount) {
        this.random = random;
        types.forEach(type -> columns.add(new Column("c" + columns.size(), type)));
        int[] varieties =
                random.ints(types.size(), 0, 20).map(bits -> 1 << bits).toArray();
        while (rows.size() < rowCount) {
            int first = rows.size();
            int count = Math.min(rowCount - first, 1 + random.nextInt(2000));
            Stream.generate(ArrayList<String>::new).limit(count).forEach(rows::add);
            List<ColumnVector> vectors = new ArrayList<>();
            for (DataType type : types) {
                variety = varieties[vectors.size()];
                nullPercent = new int[] {0, 0, 3, 30, 100}[random.nextInt(5)];
                rows.subList(first, first + count).forEach(row -> row.add(pushNullable(type)));
                out.endArray(0, PackedArray.encoding(type));
                vectors.add(PackedArray.vector(out.pop(), PackedArray.encoding(type)));
            }
            batches.add(new Batch(count, vectors));
        }
    }

    static DataType type(SplittableRandom random, int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(4)) {
            case 0 -> new NestedType.ArrayType(type(random, depth - 1));
            case 1 -> new NestedType.MapType(Primitive.INT, type(random, depth - 1));
            case 2 ->
                new NestedType.StructType(IntStream.rangeClosed(0, random.nextInt(3))
                        .mapToObj(field -> new Column("f" + field, type(random, depth - 1)))
                        .toList());
            default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    }

    /// Each batch is a morsel. Two writers take them in pairs, the later one first.
    byte[] toParquet(String compression) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Allocator memory = new Allocator(LimitedBudget.unlimited())) {
            FileSink sink =
                    new ParquetSink(columns, compression, Channels.newChannel(bytes), QueryResources.serial(memory));
            List<BatchSink.Writer> writers = List.of(sink.writer(), sink.writer());
            for (int turn = 0; turn <= batches.size(); turn++) {
                int position = turn ^ 1;
                if (position < batches.size()) {
                    BatchSink.Writer writer = writers.get(position % 2);
                    writer.beginMorsel(position);
                    writer.accept(batches.get(position));
                    writer.endMorsel();
                }
            }
            writers.forEach(BatchSink.Writer::finish);
            assertThat(sink.finish()).isEqualTo(rows.size());
            assertThat(memory.heldBytes()).isZero();
        }
        return bytes.toByteArray();
    }

    @Override
    public void close() {
        allocator.close();
    }

    private String pushNullable(DataType type) {
        if (type == Primitive.VOID || random.nextInt(100) < nullPercent) {
            out.pushNull();
            return "NULL";
        }
        int mark = out.height();
        List<String> parts = new ArrayList<>();
        switch (type) {
            case NestedType.ArrayType(DataType element) -> {
                IntStream.range(0, random.nextInt(4)).forEach(_ -> parts.add(pushNullable(element)));
                out.endArray(mark, PackedArray.encoding(element));
            }
            case NestedType.StructType struct -> {
                struct.fields().forEach(field -> parts.add(pushNullable(field.type())));
                out.endStruct(PackedStruct.of(struct));
            }
            case NestedType.MapType map -> {
                List<Integer> keys =
                        random.ints(random.nextInt(4), -9, 9).distinct().boxed().toList();
                for (int key : keys) {
                    out.pushLong(key);
                    parts.add(pushNullable(map.value()));
                }
                out.endMap(mark, Encoding.INT32, PackedArray.encoding(map.value()), PackedStruct.of(map));
                return List.of(keys, parts).toString();
            }
            default -> {
                return pushLeaf(type, new SplittableRandom(random.nextInt(variety)));
            }
        }
        return parts.toString();
    }

    private String pushLeaf(DataType type, SplittableRandom value) {
        if (type.isFloating()) {
            double number = value.nextInt(3000) == 0 ? SPECIAL[value.nextInt(SPECIAL.length)] : value.nextGaussian();
            if (type == Primitive.FLOAT) {
                out.pushFloat((float) number);
                return String.valueOf((float) number);
            }
            out.pushDouble(number);
            return String.valueOf(number);
        }
        if (type.carrier() == Carrier.BYTES) {
            byte[] bytes = value.ints(value.nextInt(value.nextInt(9) == 0 ? 90 : 6), 0, CHARACTERS.size())
                    .mapToObj(CHARACTERS::get)
                    .collect(Collectors.joining())
                    .getBytes(type == Primitive.STRING ? StandardCharsets.UTF_8 : StandardCharsets.UTF_16LE);
            out.pushBytes(bytes);
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        if (type instanceof DecimalType(int precision, int scale)) {
            BigInteger unscaled = Int128.toBigInteger(value.nextLong(), value.nextLong())
                    .remainder(BigInteger.TEN.pow(1 + value.nextInt(precision)));
            out.pushWide(Int128.low(unscaled), Int128.high(unscaled));
            return new BigDecimal(unscaled, scale).toPlainString();
        }
        long number = switch (type) {
            case Primitive.BOOLEAN -> value.nextInt(2);
            case Primitive.DATE -> value.nextInt(-1_000_000, 1_000_000);
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> value.nextLong() >> 6;
            default ->
                value.nextLong()
                        >> (Long.SIZE - Byte.SIZE * Encoding.plain(type).width());
        };
        out.pushLong(number);
        return String.valueOf(number);
    }
}
