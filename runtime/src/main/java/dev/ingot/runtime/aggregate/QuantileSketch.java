package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;

/// Keeps a sample from which ranks can be told, in levels whose keys each stand for twice as many as those of the level
/// below. A level that is full is sorted, and every other key moves up, as in the sketch of Manku, Rajagopalan and
/// Lindsay. The least and the greatest key stay, so those two are always exact.
///
/// ```
/// level: | keys | size: 4 | capacity: 4 | next level | times that it was full |
/// ```
///
/// @param limit the size at which a level is full, which is even
public record QuantileSketch(NumberKeys keys, int limit) implements Aggregator {
    private static final int NEXT = Growable.BYTES;
    private static final int COMPACTIONS = NEXT + Long.BYTES;
    private static final int LEVEL_BYTES = COMPACTIONS + Long.BYTES;
    private static final int LEAST_LIMIT = 64;
    private static final int GREATEST_LIMIT = 1 << 22;

    /// A sketch whose ranks are off by about the number of values over `accuracy`.
    public static QuantileSketch of(NumberKeys keys, long accuracy) {
        return new QuantileSketch(keys, Math.clamp(2 * accuracy, LEAST_LIMIT, GREATEST_LIMIT));
    }

    @Override
    public int stateBytes() {
        return LEVEL_BYTES;
    }

    public void update(Arena arena, long state, long word, long unused) {
        add(arena, state, keys.flip(word));
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        long level = state;
        for (long source = other; ; source = next(source), level = nextOrNew(arena, level)) {
            for (int index = 0; index < Growable.size(source); index++) {
                add(arena, level, WordRuns.get(Growable.items(source), index));
            }
            if (next(source) == 0) {
                return;
            }
        }
    }

    public static ScalarFunction finisher(Percentiles wanted) {
        return Finishers.bind(wanted.resultType(), QuantileSketch.class, "quantiles", wanted);
    }

    public static long quantiles(FunctionContext context, long state, int length, Percentiles wanted) {
        if (next(state) == 0) {
            int size = Growable.size(state);
            return wanted.ofKeys(context, context.arena().copyOf(Growable.items(state), size * Long.BYTES), size);
        }
        long count = 0;
        for (long level = state; level != 0; level = next(level)) {
            count += Growable.size(level);
        }
        long entries = context.arena().allocate(2 * count * Long.BYTES);
        long word = 0;
        for (long level = state, weight = 1; level != 0; level = next(level), weight *= 2) {
            for (long key : sorted(level)) {
                WordRuns.put(entries, word++, key);
                WordRuns.put(entries, word++, weight);
            }
        }
        return wanted.ofWeighted(context, entries, count);
    }

    private void add(Arena arena, long level, long key) {
        Memory.putLong(Growable.append(arena, level, Long.BYTES, limit), key);
        if (Growable.size(level) == limit) {
            compact(arena, level);
        }
    }

    private void compact(Arena arena, long level) {
        long items = Growable.items(level);
        long[] sorted = sorted(level);
        WordRuns.put(items, 0, sorted[0]);
        WordRuns.put(items, 1, sorted[limit - 1]);
        Growable.truncate(level, 2);
        // The errors of taking the odd keys and of taking the even ones cancel. Plain turns would resonate with input
        // that repeats, which the parity of the count's bits does not.
        long compactions = Memory.getLong(level + COMPACTIONS);
        Memory.putLong(level + COMPACTIONS, compactions + 1);
        long above = nextOrNew(arena, level);
        for (int index = 1 + (Long.bitCount(compactions) & 1); index < limit - 1; index += 2) {
            add(arena, above, sorted[index]);
        }
    }

    private static long[] sorted(long level) {
        long[] keys = new long[Growable.size(level)];
        for (int index = 0; index < keys.length; index++) {
            keys[index] = WordRuns.get(Growable.items(level), index);
        }
        Arrays.sort(keys);
        return keys;
    }

    private static long next(long level) {
        return Memory.getLong(level + NEXT);
    }

    private static long nextOrNew(Arena arena, long level) {
        if (next(level) == 0) {
            Memory.putLong(level + NEXT, Growable.zeroed(arena, LEVEL_BYTES));
        }
        return next(level);
    }
}
