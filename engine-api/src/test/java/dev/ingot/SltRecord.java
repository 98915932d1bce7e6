package dev.ingot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// One record of a `.slt` file. The README beside the files describes the format.
///
/// @param header the words of its first line, such as `query rowsort`
record SltRecord(int line, List<String> header, String sql, List<String> expected) {
    static List<SltRecord> parse(Path file) throws IOException {
        List<SltRecord> records = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int start = 0, end; start < lines.size(); start = end + 1) {
            end = start;
            if (lines.get(start).isEmpty() || lines.get(start).startsWith("#")) {
                continue;
            }
            while (end < lines.size() && !lines.get(end).isEmpty()) {
                end++;
            }
            List<String> body = lines.subList(start + 1, end);
            int divider = body.contains("----") ? body.indexOf("----") : body.size();
            records.add(new SltRecord(
                    start + 1,
                    List.of(lines.get(start).split(" ")),
                    String.join("\n", body.subList(0, divider)),
                    body.subList(Math.min(divider + 1, body.size()), body.size())));
        }
        return records;
    }

    /// This record with a table in place of a temporary view that it makes.
    SltRecord loadingViews() {
        return new SltRecord(
                line,
                header,
                sql.replaceFirst("^CREATE OR REPLACE TEMPORARY VIEW", "CREATE OR REPLACE TABLE"),
                expected);
    }

    /// Whether it is a query over so many rows that a join which tries every pair could take minutes.
    boolean readsLargeRange() {
        return header.contains("query") && sql.matches("(?s).*range\\(\\d{6}.*");
    }

    /// Runs the record, and says what is wrong if it does not hold.
    Optional<String> check(Session session) {
        String kind = String.join(" ", header);
        boolean expectsError = kind.startsWith("statement error");
        List<String> rows;
        try {
            rows = Results.lines(session, sql);
        } catch (IngotException failure) {
            return expectsError && isExpected(failure.sqlState()) ? Optional.empty() : Optional.of(describe(failure));
        }
        return switch (expectsError ? "statement error" : kind) {
            case "statement ok" -> Optional.empty();
            case "statement error" -> Optional.of("expected an error, got " + rows);
            case "query" -> compare(rows);
            case "query rowsort" -> compare(rows.stream().sorted().toList());
            default -> Optional.of("\"" + kind + "\" starts no known record");
        };
    }

    private boolean isExpected(String sqlState) {
        return header.size() > 2
                ? header.get(2).equals(sqlState)
                : !Set.of("0A000", "XX000").contains(sqlState);
    }

    private Optional<String> compare(List<String> rows) {
        return rows.equals(expected) ? Optional.empty() : Optional.of("expected " + expected + "\n but got " + rows);
    }

    private static String describe(IngotException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        int frames = failure.sqlState().equals("XX000") ? 5 : 0;
        return Arrays.stream(root.getStackTrace())
                .limit(frames)
                .map(frame -> "\n  at " + frame)
                .collect(Collectors.joining("", "ERROR " + failure.sqlState() + ": " + failure.reason(), ""));
    }
}
