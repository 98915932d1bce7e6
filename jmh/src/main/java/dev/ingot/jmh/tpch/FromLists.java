package dev.ingot.jmh.tpch;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reorders every FROM list of a TPC-H query, those of subqueries too. In these texts a list of several items holds
/// only tables, with or without aliases.
final class FromLists {
    private static final String TABLE = "\\w+(?: \\w+)?";
    private static final Pattern LIST =
            Pattern.compile("(?<=\\bfrom)\\s+(" + TABLE + "(?:,\\s+" + TABLE + ")+)(?=\\s+where\\b)");

    private FromLists() {}

    static String reversed(String sql) {
        return reorder(sql, Collections::reverse);
    }

    static String shuffled(String sql, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return reorder(sql, tables -> Collections.shuffle(tables, random));
    }

    private static String reorder(String sql, Consumer<List<String>> order) {
        return LIST.matcher(sql).replaceAll(list -> {
            List<String> tables = Arrays.asList(list.group(1).split(",\\s+", -1));
            order.accept(tables);
            return Matcher.quoteReplacement(" " + String.join(", ", tables));
        });
    }
}
