package dev.ingot.fuzz;

import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Random settings, none of which may change an answer.
final class Variants {
    private static final List<String> OPTIONAL_RULES = Optimizer.rules().values().stream()
            .filter(rule -> !rule.mandatory())
            .map(Rewrite::name)
            .toList();

    private static final boolean ALWAYS_SPILL = Boolean.getBoolean("fuzz.spill");

    private Variants() {}

    record Setting(String key, String value) {
        /// Not a key of SET: the bytes that a query may keep before it spills.
        static final String RATION = "ration";

        Setting(String key, Object value) {
            this(key, value.toString());
        }

        @Override
        public String toString() {
            return key.equals(RATION) ? "-- With a Ration of " + value + " bytes" : "SET " + key + " = '" + value + "'";
        }
    }

    /// @param large whether a join that tried every pair would take too long
    static List<Setting> random(Dice dice, boolean large) {
        List<Setting> settings = new ArrayList<>();
        if (dice.oneIn(large ? 2 : 4)) {
            settings.add(new Setting("threads", dice.between(2, 4)));
        }
        if (dice.oneIn(3)) {
            settings.add(new Setting("batch_size", dice.pick(8, 8, 16, 24, 64, 72, 1024, 8192)));
        }
        if (dice.oneIn(3)) {
            String strategy =
                    dice.pick("broadcast_hash", "partitioned_hash", "sort_merge", large ? "auto" : "nested_loop");
            settings.add(new Setting("join_strategy", strategy));
        } else if (dice.oneIn(8)) {
            settings.add(new Setting("broadcast_threshold", dice.pick("-1", "1KB")));
            settings.add(new Setting("prefer_sort_merge_join", dice.oneIn(2)));
        }
        if (dice.oneIn(large ? 3 : 10) || ALWAYS_SPILL) {
            settings.add(new Setting(Setting.RATION, dice.oneIn(2) ? 0 : 1 << dice.between(14, 21)));
        }
        if (dice.oneIn(5)) {
            settings.add(new Setting("adaptive", false));
        }
        if (dice.oneIn(10)) {
            settings.add(new Setting("optional_rules", false));
        } else if (dice.oneIn(8)) {
            settings.add(new Setting(
                    "disabled_rules",
                    OPTIONAL_RULES.stream().filter(_ -> dice.oneIn(6)).collect(Collectors.joining(","))));
        }
        return settings;
    }
}
