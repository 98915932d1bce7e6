package dev.ingot.engine;

import dev.ingot.formats.file.FileAccess;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.MemoryLimit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads the values of [Setting]s. Each method's `IllegalArgumentException` says what a value must be.
final class SettingValues {
    private static final Pattern SIZE =
            Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmgtp])i?)?b?", Pattern.CASE_INSENSITIVE);

    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}) *(ms|s|min|h)", Pattern.CASE_INSENSITIVE);

    private SettingValues() {}

    static boolean flag(String text) {
        require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), "true or false");
        return Boolean.parseBoolean(text);
    }

    static boolean ansi(String text) {
        if (!flag(text)) {
            throw QueryException.unsupported("turning ANSI mode off");
        }
        return true;
    }

    static int integer(String text, int min, int max, int step) {
        int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        require(
                min <= value && value <= max && value % step == 0,
                (step == 1 ? "a whole number" : "a multiple of " + step) + " from " + min + " to " + max);
        return value;
    }

    static MemoryLimit memoryLimit(String text) {
        if (!text.matches("(100|[1-9]\\d?)%")) {
            return new MemoryLimit.Fixed(
                    size(text, "a size such as 512MB or 4GB, or a share of the machine's memory such as 50%"));
        }
        return new MemoryLimit.Share(Integer.parseInt(text.replace("%", "")));
    }

    static Path folder(String text) {
        require(!text.isEmpty() && text.indexOf(0) < 0, "the path of a folder");
        return Path.of(text).toAbsolutePath();
    }

    static Duration duration(String text) {
        Matcher duration = DURATION.matcher(text.equals("0") ? "0s" : text);
        require(duration.matches(), "a time such as 500ms, 30s, 5min or 2h, or 0");
        return Duration.of(
                Long.parseLong(duration.group(1)),
                switch (duration.group(2).toLowerCase(Locale.ROOT)) {
                    case "ms" -> ChronoUnit.MILLIS;
                    case "s" -> ChronoUnit.SECONDS;
                    case "min" -> ChronoUnit.MINUTES;
                    default -> ChronoUnit.HOURS;
                });
    }

    static FileAccess fileAccess(String text) {
        if (text.equalsIgnoreCase("all")) {
            return FileAccess.ALL;
        }
        Stream<String> folders = text.equalsIgnoreCase("none") ? Stream.empty() : Arrays.stream(text.split(",", -1));
        try {
            return FileAccess.within(folders.map(name -> folder(name.strip())).toList());
        } catch (IOException failure) {
            throw new IllegalArgumentException("all, none, or folders that exist, with commas between", failure);
        }
    }

    static long limit(String text) {
        require(text.matches("-1|\\d{1,18}"), "a whole number, or -1");
        return text.equals("-1") ? Long.MAX_VALUE : Long.parseLong(text);
    }

    static long threshold(String text) {
        return text.equals("-1") ? -1 : size(text, "a size such as 10MB, or -1");
    }

    /// Units are powers of 1024, as in Spark.
    private static long size(String text, String expected) {
        Matcher size = SIZE.matcher(text);
        require(size.matches(), expected);
        int power =
                size.group(2) == null ? 0 : 1 + "kmgtp".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text, ZoneId.SHORT_IDS).normalized();
        } catch (DateTimeException failure) {
            throw new IllegalArgumentException("a zone such as UTC, Europe/Paris or +05:30", failure);
        }
    }

    static Optional<JoinStrategy> joinStrategy(String text) {
        Optional<JoinStrategy> named = Arrays.stream(JoinStrategy.values())
                .filter(strategy -> strategy.name().equalsIgnoreCase(text))
                .findFirst();
        require(
                named.isPresent() || text.equalsIgnoreCase("auto"),
                "auto or one of " + Arrays.toString(JoinStrategy.values()).toLowerCase(Locale.ROOT));
        return named;
    }

    /// Spark's qualified names count by their last part.
    static Set<String> rules(String text) {
        Set<String> names = new HashSet<>();
        for (String qualified : text.split(",", -1)) {
            String name = qualified.substring(qualified.lastIndexOf('.') + 1).strip();
            if (!name.isEmpty()) {
                Optimizer.checkCanDisable(name);
                names.add(name);
            }
        }
        return names;
    }

    private static void require(boolean holds, String expected) {
        if (!holds) {
            throw new IllegalArgumentException(expected);
        }
    }
}
