package dev.ingot.spark.exchange;

import static dev.ingot.runtime.function.digest.HashAlgorithm.MURMUR3;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.digest.ValueHashes;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.execution.columnar.BOOLEAN;
import org.apache.spark.sql.execution.columnar.DOUBLE;
import org.apache.spark.sql.execution.columnar.FLOAT;
import org.apache.spark.sql.execution.columnar.INT;
import org.apache.spark.sql.execution.columnar.LONG;

/// Spark's hash partitioning, `pmod(hash(keys), partitions)`, for whole batches.
final class ColumnHashes implements RowPlacement.Placer {
    private record Key(int column, Carrier carrier, Decoder decoder) {}

    private final List<Key> keys = new ArrayList<>();
    private final int partitions;
    private final FunctionContext context;

    ColumnHashes(List<Integer> keyColumns, int partitions, List<Column> columns, Allocator allocator) {
        this.partitions = partitions;
        this.context = new FunctionContext(new Arena(allocator));
        for (int column : keyColumns) {
            ColumnFormat format = ColumnFormat.plain(columns.get(column).type());
            keys.add(new Key(
                    column,
                    format.type().carrier(),
                    new Decoder(format, allocator, QueryResources.DEFAULT_BATCH_ROWS)));
        }
    }

    @Override
    public void place(Batch batch, long numbers) {
        int rows = batch.rows();
        context.arena().reset();
        for (int row = 0; row < rows; row++) {
            Selections.put(numbers, row, (int) ValueHashes.SEED);
        }
        for (Key key : keys) {
            ColumnVector vector = key.decoder().decode(batch.columns().get(key.column()), Selections.IDENTITY, rows);
            switch (key.carrier()) {
                case BOOLEAN, INT -> addInts(vector, rows, numbers);
                case LONG -> addLongs(vector, rows, numbers);
                default -> addOthers(key.carrier(), vector, rows, numbers);
            }
        }
        for (int row = 0; row < rows; row++) {
            Selections.put(numbers, row, Math.floorMod(Selections.get(numbers, row), partitions));
        }
    }

    private static void addInts(ColumnVector vector, int rows, long hashes) {
        for (int row = 0; row < rows; row++) {
            int value = (int) Integers.get(vector, row);
            long hash = ValueHashes.ofInt(Selections.get(hashes, row), vector.isNull(row), value, MURMUR3);
            Selections.put(hashes, row, (int) hash);
        }
    }

    private static void addLongs(ColumnVector vector, int rows, long hashes) {
        for (int row = 0; row < rows; row++) {
            long value = Memory.getLong(vector.values() + (long) row * Long.BYTES);
            long hash = ValueHashes.ofLong(Selections.get(hashes, row), vector.isNull(row), value, MURMUR3);
            Selections.put(hashes, row, (int) hash);
        }
    }

    private void addOthers(Carrier carrier, ColumnVector vector, int rows, long hashes) {
        for (int row = 0; row < rows; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            long slot = vector.values() + (long) row * vector.encoding().width();
            int seed = Selections.get(hashes, row);
            long hash = switch (carrier) {
                case FLOAT -> ValueHashes.ofFloat(seed, false, Memory.getFloat(slot), MURMUR3);
                case DOUBLE -> ValueHashes.ofDouble(seed, false, Memory.getDouble(slot), MURMUR3);
                case WIDE ->
                    ValueHashes.ofWide(
                            context, seed, false, Memory.getLong(slot), Memory.getLong(slot + Long.BYTES), MURMUR3);
                default -> ValueHashes.ofBytes(seed, false, Views.address(slot), Views.length(slot), MURMUR3);
            };
            Selections.put(hashes, row, (int) hash);
        }
    }
}
