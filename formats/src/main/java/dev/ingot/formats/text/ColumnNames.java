package dev.ingot.formats.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Makes the names in a file fit to be those of columns.
public final class ColumnNames {
    private ColumnNames() {}

    /// A missing name becomes `_c` and its position, as in Spark. One that is repeated, in any case, gets `_1`, `_2`.
    public static List<String> distinct(List<String> names) {
        Set<String> given = new HashSet<>();
        names.forEach(name -> given.add(name.toLowerCase(Locale.ROOT)));
        Map<String, Integer> repeats = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String base = name.isEmpty() ? "_c" + distinct.size() : name;
            String key = base.toLowerCase(Locale.ROOT);
            int repeat = repeats.merge(key, 0, (before, _) -> before + 1);
            while (repeat > 0 && !given.add(key + "_" + repeat)) {
                repeat = repeats.merge(key, 1, Integer::sum);
            }
            distinct.add(repeat == 0 ? base : base + "_" + repeat);
        }
        return distinct;
    }
}
