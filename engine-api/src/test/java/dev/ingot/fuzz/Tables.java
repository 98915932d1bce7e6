package dev.ingot.fuzz;

import dev.ingot.fuzz.Table.Column;
import dev.ingot.fuzz.Table.Encoding;
import dev.ingot.fuzz.Type.Family;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes random tables, whose columns meet each encoding and each guarantee that code is specialized for.
final class Tables {
    static final boolean ALWAYS_LARGE = Boolean.getBoolean("fuzz.large");

    private final Dice dice;

    private Tables(Dice dice) {
        this.dice = dice;
    }

    /// Small tables, since most faults need few rows, and at times one of several batches or row groups. The first
    /// column of each is unique and has no NULL.
    static List<Table> random(Dice dice) {
        List<Integer> sizes = new ArrayList<>(List.of(
                dice.between(3, 8),
                dice.between(5, 14),
                dice.between(8, 24),
                dice.pick(0, 0, 1, 2, 40),
                dice.pick(63, 64, 65, 129, 257, 300)));
        if (dice.oneIn(2) || ALWAYS_LARGE) {
            sizes.add(dice.oneIn(8) ? dice.between(33_000, 40_000) : dice.pick(1_100, 2_049, 4_097, 5_000, 9_000));
        }
        Tables tables = new Tables(dice);
        return IntStream.range(0, sizes.size())
                .mapToObj(number -> tables.table(number, sizes.get(number)))
                .toList();
    }

    private Table table(int number, int rows) {
        List<Column> columns = new ArrayList<>();
        columns.add(column("id" + number, dice.pick(Type.INT, Type.BIGINT, Type.BIGINT), keys(rows), 0));
        for (int i = 0, count = dice.between(4, 7); i < count; i++) {
            Type type = i < 2 ? Type.random(dice, i == 0 ? Family.INTEGER : Family.STRING) : Type.random(dice);
            int nullsInHundred = dice.oneIn(30) ? 100 : dice.pick(0, 0, 0, 1, 15, 15, 50);
            columns.add(column((char) ('a' + i) + "" + number, type, ordinals(rows), nullsInHundred));
        }
        return new Table("t" + number, dice.oneIn(3) ? Encoding.LOADED : dice.pick(Encoding.values()), columns);
    }

    private Column column(String name, Type type, List<BigInteger> ordinals, int nullsInHundred) {
        List<@Nullable Object> cells = new ArrayList<>();
        ordinals.forEach(ordinal -> cells.add(dice.below(100) < nullsInHundred ? null : Constants.of(type, ordinal)));
        return new Column(name, type, cells);
    }

    /// Distinct numbers that fit an INT: dense or not, from zero or across an edge, in order or not.
    private List<BigInteger> keys(int rows) {
        long step = dice.pick(1, 1, 1, 1, 2, 3, 4_096);
        long span = step * Math.max(0, rows - 1);
        long first =
                dice.pick(0L, 0L, 0L, 1L, -2L, 127 - span, 128 - span, 32_768 - span, Integer.MAX_VALUE - span, (long)
                        Integer.MIN_VALUE);
        List<BigInteger> keys = rows(rows, row -> BigInteger.valueOf(first + row * step));
        return dice.oneIn(2) ? keys : dice.oneIn(4) ? keys.reversed() : dice.shuffled(keys);
    }

    private List<BigInteger> ordinals(int rows) {
        int bits = dice.pick(7, 15, 31, 63, 64);
        BigInteger edge = Constants.edge(dice, bits);
        List<BigInteger> ordinals = switch (dice.below(12)) {
            case 0 -> keys(rows);
            case 1 -> {
                BigInteger constant = Constants.ordinal(dice, 3);
                yield rows(rows, _ -> constant);
            }
            case 2 -> rows(rows, _ -> dice.oneIn(3) ? Constants.edge(dice, bits) : Constants.ordinal(dice, 1_000_000));
            case 3 -> rows(rows, _ -> Constants.ordinal(dice, 3));
            case 4 -> rows(rows, _ -> edge.subtract(BigInteger.valueOf((long) edge.signum() * dice.below(4))));
            // Only the last rows need the wider encoding.
            case 5 -> rows(rows, row -> row < rows - 2 ? BigInteger.valueOf(dice.below(9)) : edge);
            case 6 ->
                rows(
                        rows,
                        _ -> dice.oneIn(2)
                                ? BigInteger.ONE
                                : BigInteger.valueOf(dice.anyLong() >> Math.max(0, 63 - bits)));
            case 7, 8 -> {
                int bound = 2 + rows / dice.pick(1, 2, 8);
                yield rows(rows, _ -> BigInteger.valueOf(dice.below(bound)));
            }
            default -> rows(rows, _ -> Constants.ordinal(dice, 1_000_000));
        };
        return dice.oneIn(4) ? ordinals.stream().sorted().toList() : ordinals;
    }

    private static List<BigInteger> rows(int count, IntFunction<BigInteger> ordinal) {
        return IntStream.range(0, count).mapToObj(ordinal).toList();
    }
}
