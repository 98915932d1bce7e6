package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.RandomColumn;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Draws filters of every kind, each with its meaning written in plain Java.
public record RandomFilters(SplittableRandom random, Allocator allocator, List<RandomColumn> columns) {
    /// A filter, and whether the row with a given number passes it.
    public record Case(ScanFilter filter, IntPredicate passes) {}

    public Case next() {
        int index = random.nextInt(columns.size());
        List<Object> values = columns.get(index).values();
        return switch (random.nextInt(16)) {
            case 0 -> new Case(new ScanFilter.IsNull(index), row -> values.get(row) == null);
            case 1 -> new Case(new ScanFilter.IsNotNull(index), row -> values.get(row) != null);
            default ->
                switch (columns.get(index).type().carrier()) {
                    case BYTES -> onStrings(index);
                    case FLOAT, DOUBLE -> onFloating(index);
                    default -> onIntegers(index);
                };
        };
    }

    /// Spark's order, for values of one class.
    public static int compare(Object left, Object right) {
        return switch (left) {
            case Long number -> number.compareTo((Long) right);
            case Double number -> number.doubleValue() == (double) right ? 0 : number.compareTo((Double) right);
            default -> ((Bytes) left).compareTo((Bytes) right);
        };
    }

    private Case onIntegers(int index) {
        List<Long> listed = pick(index, Long.class);
        long first = (Long) columns.get(index).pick(random);
        long second = random.nextInt(4) == 0
                ? Long.MIN_VALUE
                : (Long) columns.get(index).pick(random);
        Range range = new Range(Math.min(first, second), Math.max(first, second));
        boolean negated = random.nextBoolean();
        return switch (random.nextInt(5)) {
            case 0 ->
                on(
                        new ScanFilter.InRange(index, range, negated),
                        value -> (range.min() <= (Long) value && (Long) value <= range.max()) != negated);
            case 1 -> on(new ScanFilter.InIntegers(index, listed, negated), value -> listed.contains(value) != negated);
            case 2 -> onColumns(index);
            default -> onKeys(index, listed.isEmpty() ? List.of(first) : listed);
        };
    }

    private Case onColumns(int left) {
        int other = random.nextInt(columns.size());
        int right = columns.get(other).type().equals(columns.get(left).type()) ? other : left;
        List<Object> lefts = columns.get(left).values();
        List<Object> rights = columns.get(right).values();
        CompareOp op = op();
        return new Case(
                new ScanFilter.CompareColumns(left, op, right),
                row -> lefts.get(row) != null
                        && rights.get(row) != null
                        && op.holds(compare(lefts.get(row), rights.get(row))));
    }

    private Case onKeys(int index, List<Long> keys) {
        Range range = new Range(Collections.min(keys), Collections.max(keys));
        KeySet set = switch (random.nextInt(4)) {
            case 0 -> new KeySet.Bounds(range);
            case 1 -> bloom(allocator, keys, random.nextInt(1, 12));
            default -> range.size() <= 1 << 22 ? bitmap(allocator, keys) : new KeySet.Bounds(range);
        };
        return on(new ScanFilter.InKeys(index, set), new HashSet<Object>(keys)::contains);
    }

    public static KeySet.Bitmap bitmap(Allocator allocator, Collection<Long> keys) {
        Range range = new Range(Collections.min(keys), Collections.max(keys));
        long bits = allocator.allocateZeroed(Masks.bytesFor(range.size()));
        keys.forEach(key -> Bitmaps.set(bits, (int) (key - range.min())));
        return new KeySet.Bitmap(range, bits);
    }

    public static KeySet.Bloom bloom(Allocator allocator, Collection<Long> keys, int wordBits) {
        long words = allocator.allocateZeroed(8L << wordBits);
        for (long key : keys) {
            long hash = KeySet.Bloom.hash(key);
            Memory.getAndOrLong(KeySet.Bloom.word(words, wordBits, hash), KeySet.Bloom.mask(hash));
        }
        return new KeySet.Bloom(new Range(Collections.min(keys), Collections.max(keys)), words, wordBits);
    }

    private Case onFloating(int index) {
        if (random.nextInt(3) == 0) {
            List<Double> listed = pick(index, Double.class).stream()
                    .filter(value -> !value.isNaN())
                    .toList();
            boolean negated = random.nextBoolean();
            return on(
                    new ScanFilter.InFloating(index, listed, negated),
                    value -> listed.stream().anyMatch(other -> compare(value, other) == 0) != negated);
        }
        Double constant = (Double) columns.get(index).pick(random);
        CompareOp op = op();
        return on(new ScanFilter.CompareFloating(index, op, constant), value -> op.holds(compare(value, constant)));
    }

    private Case onStrings(int index) {
        Bytes constant = (Bytes) columns.get(index).pick(random);
        List<Bytes> listed = pick(index, Bytes.class);
        CompareOp op = op();
        boolean negated = random.nextBoolean();
        return switch (random.nextInt(4)) {
            case 0 ->
                on(new ScanFilter.CompareString(index, op, constant), value -> op.holds(compare(value, constant)));
            case 1 -> on(new ScanFilter.InStrings(index, listed, negated), value -> listed.contains(value) != negated);
            default -> onPattern(index, negated);
        };
    }

    private Case onPattern(int index, boolean negated) {
        Bytes prefix = RandomColumn.string(random, Math.max(0, random.nextInt(-4, 3)));
        Bytes suffix = RandomColumn.string(random, Math.max(0, random.nextInt(-4, 3)));
        List<Bytes> infixes = Stream.generate(
                        () -> RandomColumn.string(random, random.nextInt(random.nextBoolean() ? 4 : 11)))
                .limit(random.nextInt(3))
                .toList();
        // The texts hold nothing that a regular expression would take for an operator.
        String middle = infixes.stream().map(infix -> text(infix) + ".*").collect(Collectors.joining());
        Predicate<String> regex = java.util.regex.Pattern.compile(text(prefix) + ".*" + middle + text(suffix))
                .asMatchPredicate();
        return on(
                new ScanFilter.Matches(index, prefix, infixes, suffix, negated),
                value -> regex.test(text((Bytes) value)) != negated);
    }

    private static String text(Bytes bytes) {
        return new String(bytes.toArray(), StandardCharsets.ISO_8859_1);
    }

    private Case on(ScanFilter filter, Predicate<Object> passes) {
        List<Object> values = columns.get(filter.column()).values();
        return new Case(filter, row -> values.get(row) != null && passes.test(values.get(row)));
    }

    private <T> List<T> pick(int index, Class<T> kind) {
        return Stream.generate(() -> kind.cast(columns.get(index).pick(random)))
                .limit(random.nextInt(random.nextBoolean() ? 6 : 200))
                .toList();
    }

    private CompareOp op() {
        List<CompareOp> all = List.of(CompareOp.values());
        return all.get(random.nextInt(all.size()));
    }
}
