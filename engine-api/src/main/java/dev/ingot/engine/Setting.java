package dev.ingot.engine;

import dev.ingot.formats.file.FileAccess;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.MemoryLimit;
import dev.ingot.runtime.memory.SpillSpace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// One setting: the only definition of it, for `SET`, the builder and JDBC alike.
///
/// @param sparkKey Spark's name for it, which works too
/// @param parser fails with an `IllegalArgumentException` whose message says what a value must be
public record Setting<T>(
        String key, Optional<String> sparkKey, String defaultText, String meaning, Function<String, T> parser) {
    private static final int MOST_THREADS = 1024;
    private static final PlannerSettings PLANNER = PlannerSettings.DEFAULT;

    public static final Setting<Integer> THREADS = of(
            "threads",
            Math.min(PLANNER.threads(), MOST_THREADS),
            "The most threads that work on one query",
            text -> SettingValues.integer(text, 1, MOST_THREADS, 1));
    public static final Setting<MemoryLimit> MEMORY_LIMIT = of(
            "memory_limit",
            "80%",
            "The most off-heap memory for the whole engine's tables and queries",
            SettingValues::memoryLimit);
    static final Setting<Path> TEMP_DIRECTORY = of(
            "temp_directory",
            System.getProperty("java.io.tmpdir"),
            "The folder that the whole engine's queries spill to",
            SettingValues::folder);
    static final Setting<Long> MAX_TEMP_DIRECTORY_SIZE = of(
            "max_temp_directory_size",
            SpillSpace.MOST_OF_THE_DISK,
            "The most that they spill there at once; 0 for nothing, -1 for 90% of the free space",
            SettingValues::threshold);
    static final Setting<Duration> TIMEOUT = of(
            "timeout", 0, "The most time from a statement's start to its last row; 0 for any", SettingValues::duration);
    static final Setting<FileAccess> FILE_ACCESS = of(
            "file_access",
            "all",
            "The files that statements may reach: all, none, or folders with commas between",
            SettingValues::fileAccess);
    static final Setting<Integer> BATCH_SIZE = of(
            "batch_size",
            QueryResources.DEFAULT_BATCH_ROWS,
            "The most rows in a batch",
            text -> SettingValues.integer(text, Byte.SIZE, QueryResources.MAX_BATCH_ROWS, Byte.SIZE));
    public static final Setting<ZoneId> TIME_ZONE = of(
                    "time_zone", "UTC", "The zone in which timestamps are read and shown", SettingValues::zone)
            .inSpark("spark.sql.session.timeZone");
    static final Setting<Boolean> CASE_SENSITIVE = flag(
                    "case_sensitive", PLANNER.caseSensitive(), "Whether the case of column names matters")
            .inSpark("spark.sql.caseSensitive");
    static final Setting<Boolean> DOUBLE_QUOTED_IDENTIFIERS = flag(
                    "double_quoted_identifiers",
                    PLANNER.doubleQuotedIdentifiers(),
                    "Whether \"x\" is a name rather than a string")
            .inSpark("spark.sql.ansi.doubleQuotedIdentifiers");
    static final Setting<Boolean> ANSI = of(
                    "ansi", true, "Overflow and bad casts are errors; cannot be turned off", SettingValues::ansi)
            .inSpark("spark.sql.ansi.enabled");
    static final Setting<Long> RECURSION_LEVEL_LIMIT = of(
                    "recursion_level_limit",
                    PLANNER.recursionLimits().levels(),
                    "The most levels of a recursive CTE; -1 for any number",
                    SettingValues::limit)
            .inSpark("spark.sql.cteRecursionLevelLimit");
    static final Setting<Long> RECURSION_ROW_LIMIT = of(
                    "recursion_row_limit",
                    PLANNER.recursionLimits().rows(),
                    "The most rows of a recursive CTE without a LIMIT; -1 for any number",
                    SettingValues::limit)
            .inSpark("spark.sql.cteRecursionRowLimit");
    static final Setting<Boolean> ADAPTIVE = flag(
                    "adaptive", PLANNER.adaptive(), "Whether a running query is re-planned with true sizes")
            .inSpark("spark.sql.adaptive.enabled");
    static final Setting<Long> BROADCAST_THRESHOLD = of(
                    "broadcast_threshold",
                    (PLANNER.autoBroadcastJoinThreshold() >> 20) + "MB",
                    "The largest build side that all threads share; -1 for none",
                    SettingValues::threshold)
            .inSpark("spark.sql.autoBroadcastJoinThreshold");
    static final Setting<Boolean> PREFER_SORT_MERGE_JOIN = flag(
                    "prefer_sort_merge_join",
                    PLANNER.preferSortMergeJoin(),
                    "Whether a join above that threshold sorts rather than partitions")
            .inSpark("spark.sql.join.preferSortMergeJoin");
    static final Setting<Optional<JoinStrategy>> JOIN_STRATEGY =
            of("join_strategy", "auto", "The strategy for every join that allows it", SettingValues::joinStrategy);
    static final Setting<Boolean> OPTIONAL_RULES =
            flag("optional_rules", PLANNER.optionalRules(), "Whether the rules that only make a query faster run");
    static final Setting<Set<String>> DISABLED_RULES = of(
                    "disabled_rules", "", "Optional rules that do not run, with commas between", SettingValues::rules)
            .inSpark("spark.sql.optimizer.excludedRules");
    static final Setting<Boolean> TRACE_RULES =
            flag("trace_rules", PLANNER.trace(), "Whether EXPLAIN also shows each change that a rule made");

    public static final List<Setting<?>> ALL = List.of(
            THREADS,
            MEMORY_LIMIT,
            TEMP_DIRECTORY,
            MAX_TEMP_DIRECTORY_SIZE,
            TIMEOUT,
            FILE_ACCESS,
            BATCH_SIZE,
            TIME_ZONE,
            CASE_SENSITIVE,
            DOUBLE_QUOTED_IDENTIFIERS,
            ANSI,
            RECURSION_LEVEL_LIMIT,
            RECURSION_ROW_LIMIT,
            ADAPTIVE,
            BROADCAST_THRESHOLD,
            PREFER_SORT_MERGE_JOIN,
            JOIN_STRATEGY,
            OPTIONAL_RULES,
            DISABLED_RULES,
            TRACE_RULES);

    /// The setting that a key names, in any case.
    static Setting<?> named(String key) {
        for (Setting<?> setting : ALL) {
            if (setting.keys().anyMatch(key::equalsIgnoreCase)) {
                return setting;
            }
        }
        throw EngineErrors.unknownSetting(
                key, ALL.stream().flatMap(Setting::keys).toList());
    }

    /// Whether it belongs to the engine rather than to a session.
    boolean isEngineWide() {
        return List.of(MEMORY_LIMIT.key, TEMP_DIRECTORY.key, MAX_TEMP_DIRECTORY_SIZE.key)
                .contains(key);
    }

    T parse(String text) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException failure) {
            throw EngineErrors.badSetting(key, text, String.valueOf(failure.getMessage()));
        }
    }

    private Stream<String> keys() {
        return Stream.concat(Stream.of(key), sparkKey.stream());
    }

    private Setting<T> inSpark(String name) {
        return new Setting<>(key, Optional.of(name), defaultText, meaning, parser);
    }

    private static <T> Setting<T> of(String key, Object initial, String meaning, Function<String, T> parser) {
        return new Setting<>(key, Optional.empty(), initial.toString(), meaning, parser);
    }

    private static Setting<Boolean> flag(String key, boolean initial, String meaning) {
        return of(key, initial, meaning, SettingValues::flag);
    }
}
