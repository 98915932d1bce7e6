package dev.ingot.spark.exchange;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.type.Column;
import dev.ingot.spark.data.BatchStream;
import dev.ingot.spark.data.IngotBatch;
import dev.ingot.spark.data.SparkTypes;
import dev.ingot.spark.data.StreamSource;
import dev.ingot.spark.host.TaskHost;
import java.io.Serializable;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastMode;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.KnownSizeEstimation;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/// The rows of a broadcast. Each executor loads them into a table once, which its tasks then share.
public final class BroadcastTable implements Serializable, KnownSizeEstimation {
    private static final long serialVersionUID = 1;
    private static final Cleaner CLEANER = Cleaner.create();

    private final StructType schema;
    private final byte[][] blocks;
    private final long rows;
    private transient @Nullable LoadedTable loaded;
    private transient @Nullable Map<Object, Object> derived;

    /// @param collected the rows and the bytes of each encoded batch
    BroadcastTable(StructType schema, List<Tuple2<Integer, byte[]>> collected) {
        this.schema = schema;
        this.blocks = collected.stream().map(Tuple2::_2).toArray(byte[][]::new);
        this.rows = collected.stream().mapToLong(Tuple2::_1).sum();
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return Arrays.stream(blocks).mapToLong(block -> block.length).sum();
    }

    /// What Spark charges to its storage memory: the blocks, and as much again for the table.
    @Override
    public long estimatedSize() {
        return 2 * bytes();
    }

    /// The rows with all that has been measured of them, until the task ends.
    @SuppressWarnings("ReachabilityFenceUsage") // The host runs it at the end of the task, however that ends.
    public synchronized TableSource source(TaskHost host) {
        if (loaded == null) {
            Allocator owner = newOwner();
            try (Allocator scratch = host.resources().allocator().child()) {
                TableSource source = new StreamSource(SparkTypes.columns(schema), rows, this::stream);
                loaded = LoadedTable.copyOf(source, host.resources().withAllocator(scratch), owner);
            }
        }
        host.onClose(() -> Reference.reachabilityFence(this));
        return loaded;
    }

    /// What has been made of the rows under this key, such as a join's table. The first task to ask makes it, in memory
    /// that lasts as long as they do.
    public synchronized <T> T derived(Object key, Class<T> type, Function<Allocator, T> maker) {
        if (derived == null) {
            derived = new HashMap<>();
        }
        return type.cast(derived.computeIfAbsent(key, _ -> maker.apply(newOwner())));
    }

    /// Spark drops a broadcast without waiting for the tasks that use it, so the collector decides.
    private Allocator newOwner() {
        Allocator owner = new Allocator(LimitedBudget.unlimited());
        CLEANER.register(this, owner::close);
        return owner;
    }

    /// The same rows as Spark's joins want them.
    Object toRelation(BroadcastMode mode) {
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            List<Column> columns = SparkTypes.columns(schema);
            scala.collection.Iterator<InternalRow> all =
                    IngotBatch.rows(IngotBatch.iterator(stream(allocator), columns), schema);
            return mode.transform(all.map(InternalRow::copy), Option.apply(rows));
        }
    }

    private BatchStream stream(Allocator allocator) {
        Blocks codec = new Blocks(SparkTypes.columns(schema), allocator);
        Iterator<byte[]> rest = Arrays.asList(blocks).iterator();
        return () -> {
            if (!rest.hasNext()) {
                return null;
            }
            byte[] bytes = rest.next();
            return codec.decode(bytes, bytes.length);
        };
    }
}
