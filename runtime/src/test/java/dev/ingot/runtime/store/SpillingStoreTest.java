package dev.ingot.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.SpillSpace;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillingStoreTest {
    private static final List<ColumnFormat> FORMATS =
            List.of(ColumnFormat.plain(Primitive.BIGINT), ColumnFormat.plain(Primitive.STRING));

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void eachPartitionKeepsItsKeysInOrderInMemoryAndOnDisk(int bits, @TempDir Path folder) {
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < 12_000; id++) {
            byte[] key = ("a key that is number " + id % 300).getBytes(StandardCharsets.UTF_8);
            rows.add(Arrays.asList(id, id % 7 == 0 ? null : new Bytes(key)));
        }
        LimitedBudget budget = new LimitedBudget(1 << 20);
        try (BreakerRig rig = new BreakerRig(3, 64);
                Allocator allocator = new Allocator(budget, new SpillSpace(folder))) {
            KeyPartitioning partitioning = new KeyPartitioning(List.of(1), bits, 0);
            SpillingStore store = new SpillingStore(
                    FORMATS, partitioning, true, rig.resources().withAllocator(allocator));
            rig.feed(store, FORMATS, rows);
            SpilledTable table = store.finish();

            assertThat(allocator.spilledBytes()).isStrictlyBetween(0L, table.bytes());
            assertThat(table.rows()).isEqualTo(rows.size());
            assertThat(table.format(0).guarantees().range()).isEqualTo(new Range(0, 11_999));
            for (int partition = 0; partition < partitioning.partitions(); partition++) {
                List<List<Object>> found = rig.read(table.partition(partition));
                Set<Object> keys = new HashSet<>();
                found.forEach(row -> keys.add(row.get(1)));
                assertThat(found)
                        .isNotEmpty()
                        .isEqualTo(rows.stream()
                                .filter(row -> keys.contains(row.get(1)))
                                .toList());
            }
        }
        assertThat(budget.reserved()).isZero();
    }
}
