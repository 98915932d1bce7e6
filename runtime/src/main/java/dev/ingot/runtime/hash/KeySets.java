package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;

/// Summarizes a build side's keys, for scans on the probe side to filter by.
public final class KeySets {
    private static final long SMALL_BITMAP_BITS = 1 << 18;
    private static final long LARGEST_BITMAP_BITS = 1L << 30;
    private static final int BITMAP_BITS_PER_KEY = 256;
    private static final int BITMAP_BITS_PER_PROBE = 8;
    private static final int BLOOM_KEYS_PER_WORD = 4;
    private static final int CROWDED_BLOOM_WORD = 16;
    private static final int LIMIT_FRACTION = 16;
    private static final long CLEARED_SLICE = 1 << 20;

    private KeySets() {}

    public static KeySet of(
            JoinTable table, IntegerField field, List<RowPage> pages, long probes, QueryResources resources) {
        if (table instanceof DenseJoinTable dense && field.equals(IntegerField.WORD)) {
            return dense.keys();
        }
        long rows = RowPage.countRows(pages);
        Range range = field.range(pages, resources);
        if (suitsBitmap(range, rows, probes)) {
            return new KeySet.Bitmap(range, bitmap(pages, field, range, resources));
        }
        // A filter that is larger than what it could drop costs more than it saves.
        return rows > probes / 2 ? new KeySet.Bounds(range) : bloom(pages, field, range, rows, resources);
    }

    /// The keys in a column whose range is known, in no more than a small share of the memory limit.
    public static Optional<KeySet> of(TableSource table, int column, long probes, QueryResources resources) {
        Range range = table.format(column).guarantees().range();
        if (range == null) {
            return Optional.empty();
        }
        long rows = table.statistics().rows();
        long affordableWords = resources.allocator().limit() / LIMIT_FRACTION / Long.BYTES;
        if (suitsBitmap(range, rows, probes) && bitmapWords(range) <= affordableWords) {
            long bits = cleared(bitmapWords(range) * Long.BYTES, resources);
            forEachKey(table, column, resources, key -> {
                long offset = key - range.min();
                set(bits + (offset >>> 6) * Long.BYTES, 1L << offset);
            });
            return Optional.of(new KeySet.Bitmap(range, bits));
        }
        int wordBits = Math.min(bloomWordBits(rows), Long.SIZE - 1 - Long.numberOfLeadingZeros(affordableWords));
        if (rows > probes / 2 || rows >> wordBits > CROWDED_BLOOM_WORD) {
            return Optional.of(new KeySet.Bounds(range));
        }
        long words = cleared((long) Long.BYTES << wordBits, resources);
        forEachKey(table, column, resources, key -> addToBloom(words, wordBits, key));
        return Optional.of(new KeySet.Bloom(range, words, wordBits));
    }

    private static void forEachKey(TableSource table, int column, QueryResources resources, LongConsumer action) {
        try (TableScan scan = table.scan(new ScanRequest(List.of(column), List.of(), resources))) {
            AtomicInteger next = new AtomicInteger();
            resources.forEach(resources.threads(), _ -> {
                BatchReader reader = scan.reader();
                for (int morsel = next.getAndIncrement();
                        morsel < scan.morselCount();
                        morsel = next.getAndIncrement()) {
                    resources.cancellation().check();
                    reader.open(morsel);
                    for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                        forEachKey(reader.column(0, Selections.IDENTITY, rows), rows, action);
                    }
                }
            });
        }
    }

    private static void forEachKey(ColumnVector keys, int rows, LongConsumer action) {
        for (int row = 0; row < rows; row++) {
            if (!keys.isNull(row)) {
                action.accept(Integers.get(keys, row));
            }
        }
    }

    /// Whether clearing and counting a bit for each value of the range is paid for by the keys or by the probes.
    static boolean suitsBitmap(Range range, long keys, long probes) {
        long bits = range.size();
        return bits <= SMALL_BITMAP_BITS
                || (bits <= LARGEST_BITMAP_BITS
                        && (bits / BITMAP_BITS_PER_KEY <= keys || bits / BITMAP_BITS_PER_PROBE <= probes));
    }

    /// The 64-bit words of a bitmap over `range`. The bit just past the range exists, and is clear.
    static long bitmapWords(Range range) {
        return range.size() / Long.SIZE + 1;
    }

    static long bitmap(List<RowPage> pages, IntegerField field, Range range, QueryResources resources) {
        long bits = cleared(bitmapWords(range) * Long.BYTES, resources);
        long min = range.min();
        RowPage.forEach(pages, resources, page -> {
            // Neighbouring keys often share a word, and then share one atomic operation.
            long word = 0;
            long pending = 0;
            int stride = page.stride();
            for (long row = page.address(), end = page.end(); row < end; row += stride) {
                long offset = field.read(row) - min;
                if (offset >>> 6 != word) {
                    set(bits + word * Long.BYTES, pending);
                    word = offset >>> 6;
                    pending = 0;
                }
                pending |= 1L << offset;
            }
            set(bits + word * Long.BYTES, pending);
        });
        return bits;
    }

    /// A block of zeros, cleared in parallel.
    static long cleared(long bytes, QueryResources resources) {
        long block = resources.allocator().allocate(bytes);
        resources.forEach((int) Math.ceilDiv(bytes, CLEARED_SLICE), slice -> {
            long from = slice * CLEARED_SLICE;
            Memory.fill(block + from, Math.min(CLEARED_SLICE, bytes - from), (byte) 0);
        });
        return block;
    }

    private static KeySet bloom(
            List<RowPage> pages, IntegerField field, Range range, long rows, QueryResources resources) {
        int wordBits = bloomWordBits(rows);
        long words = cleared((long) Long.BYTES << wordBits, resources);
        RowPage.forEach(pages, resources, page -> {
            int stride = page.stride();
            for (long row = page.address(), end = page.end(); row < end; row += stride) {
                addToBloom(words, wordBits, field.read(row));
            }
        });
        return new KeySet.Bloom(range, words, wordBits);
    }

    private static int bloomWordBits(long keys) {
        return Math.max(9, Long.SIZE - Long.numberOfLeadingZeros(keys / BLOOM_KEYS_PER_WORD));
    }

    private static void addToBloom(long words, int wordBits, long key) {
        long hash = KeySet.Bloom.hash(key);
        set(KeySet.Bloom.word(words, wordBits, hash), KeySet.Bloom.mask(hash));
    }

    private static void set(long word, long bits) {
        if ((Memory.getLong(word) & bits) != bits) {
            Memory.getAndOrLong(word, bits);
        }
    }
}
