package dev.ingot.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoreTest {
    private static final List<ColumnFormat> FORMATS = List.of(
            new ColumnFormat(
                    Primitive.INT,
                    Encoding.INT32,
                    null,
                    new Guarantees(false, new Range(0, 99_999), true, true, false)),
            BreakerRig.format(Primitive.STRING, Encoding.OFFSETS, true, null),
            BreakerRig.format(Primitive.STRING, Encoding.VIEWS, true, null),
            ColumnFormat.plain(new DecimalType(38, 0)));

    private static List<List<Object>> rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> Arrays.<Object>asList(
                        (long) id,
                        id % 3 == 0 ? null : Bytes.utf8("offsets " + id),
                        id % 7 == 0 ? null : Bytes.utf8("v".repeat(id % 5)),
                        BigInteger.valueOf(id).shiftLeft(62)))
                .toList();
    }

    @Test
    void storeKeepsRowOrderAndGuarantees() {
        for (int count : new int[] {0, 1, 2000}) {
            try (BreakerRig rig = new BreakerRig(4, 16)) {
                BatchStore store = new BatchStore(FORMATS, rig.resources());
                rig.feed(store, FORMATS, rows(count));
                TableSource table = store.finish();
                assertThat(rig.read(table)).isEqualTo(rows(count));
                assertThat(table.maxRows()).isEqualTo(count);
                assertThat(table.format(0).guarantees())
                        .isEqualTo(new Guarantees(false, new Range(0, 99_999), true, true, true));
                assertThat(table.format(1).encoding()).isEqualTo(Encoding.VIEWS);
            }
        }
    }

    @Test
    void scanWithSmallerBatchesSlicesThem() {
        try (BreakerRig rig = new BreakerRig(1, 64);
                BreakerRig narrow = new BreakerRig(1, 8)) {
            BatchStore store = new BatchStore(FORMATS, rig.resources());
            rig.feed(store, FORMATS, rows(300));
            assertThat(narrow.read(store.finish())).isEqualTo(rows(300));
        }
    }

    @Test
    void limitKeepsTheRowsThatASublistWould() {
        SplittableRandom random = new SplittableRandom(1);
        List<List<Object>> rows = rows(400);
        for (int trial = 0; trial < 100; trial++) {
            long count = trial % 10 == 0 ? Long.MAX_VALUE : random.nextInt(1 << random.nextInt(10));
            int offset = random.nextInt(1 << random.nextInt(10));
            try (BreakerRig rig = new BreakerRig(1 + trial % 4, 8)) {
                LimitStore store = new LimitStore(FORMATS, count, offset, rig.resources());
                rig.feed(store, FORMATS, rows);
                assertThat(rig.read(store.finish()))
                        .isEqualTo(rows.stream().skip(offset).limit(count).toList());
            }
        }
    }

    @Test
    void laterMorselStopsWhileAnEarlierOneGoesOn() {
        try (BreakerRig rig = new BreakerRig(2, 8)) {
            List<List<Object>> rows = rows(12);
            LimitStore store = new LimitStore(FORMATS, 6, 0, rig.resources());
            BatchSink.Writer early = store.writer();
            BatchSink.Writer late = store.writer();
            late.beginMorsel(1);
            rig.accept(late, FORMATS, rows.subList(4, 12));
            assertThat(late.demand()).isEqualTo(Progress.DONE);
            assertThat(early.demand()).isEqualTo(Progress.MORE);
            early.beginMorsel(0);
            rig.accept(early, FORMATS, rows.subList(0, 4));
            assertThat(early.demand()).isEqualTo(Progress.MORE);
            assertThat(rig.read(store.finish())).isEqualTo(rows.subList(0, 6));
        }
    }

    @Test
    void limitStopsEarlyAndDoesNotKeepItsOffset() {
        try (BreakerRig rig = new BreakerRig(1, 8)) {
            LimitStore store = new LimitStore(FORMATS, 3, 5000, rig.resources());
            assertThat(rig.feed(store, FORMATS, rows(9000))).isEqualTo(5008);
            assertThat(rig.resources().allocator().peakBytes()).isLessThan(20_000);
        }
    }
}
