package dev.ingot.engine;

import dev.ingot.planner.plan.RecursionLimits;
import dev.ingot.planner.rule.PlannerSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/// A value for every [Setting]. Immutable, so a statement keeps the ones that it started with.
public final class Settings {
    private record Value(String text, Object parsed) {
        static Value of(Setting<?> setting, String text) {
            return new Value(text, setting.parse(text));
        }
    }

    public static final Settings DEFAULTS = new Settings(Setting.ALL.stream()
            .collect(Collectors.toMap(Setting::key, setting -> Value.of(setting, setting.defaultText()))));

    private final Map<String, Value> values;
    private final PlannerSettings planner;

    private Settings(Map<String, Value> values) {
        this.values = values;
        planner = PlannerSettings.DEFAULT.toBuilder()
                .threads(get(Setting.THREADS))
                .timeZone(get(Setting.TIME_ZONE))
                .caseSensitive(get(Setting.CASE_SENSITIVE))
                .doubleQuotedIdentifiers(get(Setting.DOUBLE_QUOTED_IDENTIFIERS))
                .adaptive(get(Setting.ADAPTIVE))
                .autoBroadcastJoinThreshold(get(Setting.BROADCAST_THRESHOLD))
                .preferSortMergeJoin(get(Setting.PREFER_SORT_MERGE_JOIN))
                .forcedJoinStrategy(get(Setting.JOIN_STRATEGY).orElse(null))
                .optionalRules(get(Setting.OPTIONAL_RULES))
                .disabledRules(get(Setting.DISABLED_RULES))
                .trace(get(Setting.TRACE_RULES))
                .recursionLimits(new RecursionLimits(
                        get(Setting.RECURSION_LEVEL_LIMIT), get(Setting.RECURSION_ROW_LIMIT), Long.MAX_VALUE))
                .build();
    }

    public Settings with(String key, String text) {
        Setting<?> setting = Setting.named(key);
        Map<String, Value> changed = new HashMap<>(values);
        changed.put(setting.key(), Value.of(setting, text));
        return new Settings(changed);
    }

    @SuppressWarnings("unchecked") // the setting's own parser made the value
    public <T> T get(Setting<T> setting) {
        return (T) value(setting).parsed();
    }

    /// The value as it was written.
    String text(Setting<?> setting) {
        return value(setting).text();
    }

    PlannerSettings planner() {
        return planner;
    }

    private Value value(Setting<?> setting) {
        return Objects.requireNonNull(values.get(setting.key()));
    }
}
