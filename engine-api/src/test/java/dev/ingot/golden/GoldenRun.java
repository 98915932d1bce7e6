package dev.ingot.golden;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Runs the cases of one golden file in order, in one session, and judges each.
final class GoldenRun {
    private static final int PATIENCE_SECONDS = Integer.getInteger("golden.seconds", 30);
    private static final String UNSUPPORTED = "0A000";
    private static final String ENGINE_BUG = "XX000";

    private static final Pattern SETTING = Pattern.compile("(?is)(?:RE)?SET\\s+(spark\\.[\\w.]+)\\s*(?:=\\s*(.*))?");
    private static final Pattern WRITES = Pattern.compile(
            "(?is)\\b(CREATE\\b.*?\\b(?:VIEW|TABLE)|INSERT\\s+(?:INTO|OVERWRITE)(?:\\s+TABLE)?)\\s+(\\w+)");

    /// Settings that are not legacy flags and yet change answers.
    private static final Set<String> OTHER_DIALECTS = Set.of(
            "spark.sql.decimalOperations.allowPrecisionLoss=false",
            "spark.sql.groupByAliases=false",
            "spark.sql.groupByOrdinal=false",
            "spark.sql.orderByOrdinal=false",
            "spark.sql.prioritizeOrdinalResolutionInSort.enabled=false");

    /// The tables that Spark's runner makes for every file.
    private static final List<String> TABLES =
            List.of("CREATE TABLE testdata AS SELECT int(id) AS key, string(id) AS value FROM range(1, 101)", """
            CREATE TABLE arraydata AS SELECT arraycol, array(arraycol) AS nestedarraycol
            FROM VALUES (array(1, 2, 3)), (array(2, 3, 4)) AS t (arraycol)""", """
            CREATE TABLE mapdata AS SELECT * FROM VALUES (map(1, 'a1', 2, 'b1', 3, 'c1', 4, 'd1', 5, 'e1')),
              (map(1, 'a2', 2, 'b2', 3, 'c2', 4, 'd2')), (map(1, 'a3', 2, 'b3', 3, 'c3')), (map(1, 'a4', 2, 'b4')),
              (map(1, 'a5')) AS t (mapcol)""");

    /// @param actual Ingot's answer or error
    record Judged(GoldenCase expected, Verdict verdict, String actual) {}

    private final Session session;
    private final Map<String, String> refusedSettings = new HashMap<>();
    /// Tables and views that a refused statement was to make or fill.
    private final Set<String> incomplete = new HashSet<>();

    private GoldenRun(Session session) {
        this.session = session;
    }

    static List<Judged> of(String file) {
        Engine engine = Engine.builder()
                .threads(1)
                .memoryLimit("1GB")
                .timeZone(HiveText.ZONE)
                .set("double_quoted_identifiers", "false")
                .open();
        try (engine) {
            GoldenRun run = new GoldenRun(engine.openSession());
            List<GoldenCase> cases = GoldenCase.readAll(file);
            Stream.concat(TABLES.stream(), GoldenCase.settings(file).stream().map(setting -> "SET " + setting))
                    .forEach(sql -> run.judge(new GoldenCase(file, 0, sql, "struct<>", "")));
            return cases.stream().flatMap(next -> run.judge(next).stream()).toList();
        }
    }

    /// Nothing for a change of setting, which is no case of its own.
    private Optional<Judged> judge(GoldenCase next) {
        Matcher setting = SETTING.matcher(next.sql());
        if (setting.matches()) {
            change(
                    next.sql(),
                    setting.group(1),
                    Objects.requireNonNullElse(setting.group(2), "").strip());
            return Optional.empty();
        }
        Judged judged = run(next);
        Verdict verdict = judged.verdict();
        if (isUnderLegacyFlag()) {
            verdict = Verdict.SKIPPED;
        } else if ((verdict == Verdict.WRONG || verdict == Verdict.ACCEPTED) && dependsOnRefusal(next.sql())) {
            verdict = next.expectsError() ? Verdict.OTHER_ERROR : Verdict.REFUSED;
        }
        noteWrite(next.sql(), verdict);
        return Optional.of(new Judged(next, verdict, judged.actual()));
    }

    private void change(String sql, String key, String value) {
        try {
            session.execute(sql);
            refusedSettings.remove(key);
        } catch (IngotException _) {
            refusedSettings.put(key, value);
        }
    }

    private Judged run(GoldenCase next) {
        Query query = session.sql(next.sql());
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                query::cancel, CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
        try (QueryResult result = query.run()) {
            Answer answer = Answer.read(result);
            Verdict verdict =
                    next.expectsError() ? Verdict.ACCEPTED : answer.matches(next) ? Verdict.MATCH : Verdict.WRONG;
            return new Judged(next, verdict, answer.toString());
        } catch (IngotException failure) {
            String actual = failure.sqlState() + " " + failure.reason();
            if (failure.sqlState().equals(ENGINE_BUG)) {
                Throwable cause = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .toList()
                        .getLast();
                return new Judged(
                        next,
                        Verdict.WRONG,
                        actual + Arrays.stream(cause.getStackTrace()).limit(4).toList());
            }
            return new Judged(next, verdictOn(next, failure.sqlState()), actual);
        } finally {
            watchdog.cancel(false);
        }
    }

    private static Verdict verdictOn(GoldenCase next, String sqlState) {
        if (next.expectsError()) {
            return next.expectsState(sqlState) ? Verdict.SAME_ERROR : Verdict.OTHER_ERROR;
        }
        return sqlState.equals(UNSUPPORTED) ? Verdict.REFUSED : Verdict.WRONG;
    }

    private boolean isUnderLegacyFlag() {
        return refusedSettings.entrySet().stream()
                .anyMatch(flag -> flag.getKey().matches(".*(\\.legacy\\.|LegacyIncorrect).*")
                        && flag.getValue().equals("true"));
    }

    private boolean dependsOnRefusal(String sql) {
        return refusedSettings.entrySet().stream().anyMatch(setting -> OTHER_DIALECTS.contains(setting.toString()))
                || Arrays.stream(sql.toLowerCase(Locale.ROOT).split("\\W+")).anyMatch(incomplete::contains);
    }

    private void noteWrite(String sql, Verdict verdict) {
        Matcher write = WRITES.matcher(sql.toLowerCase(Locale.ROOT));
        if (!write.find()) {
            return;
        }
        if (verdict == Verdict.REFUSED) {
            incomplete.add(write.group(2));
        } else if (verdict == Verdict.MATCH && write.group(1).startsWith("create")) {
            incomplete.remove(write.group(2));
        }
    }
}
