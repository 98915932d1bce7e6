package dev.ingot.fuzz;

import dev.ingot.fuzz.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Runs a case in Ingot and in a reference, and compares. The generator leaves no error open to an optimizer's choice,
/// so one that only one side raises is a fault.
final class Judge implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("ingot-fuzz");
    private final DuckDb duckDb = new DuckDb();
    private final Ingot ingot = new Ingot();
    private final Map<String, Table> loaded = new HashMap<>();
    private final UnaryOperator<String> tamper;
    private int loads;

    /// @param tamper changes the query that Ingot gets, to plant a fault
    Judge(UnaryOperator<String> tamper) throws IOException, SQLException {
        this.tamper = tamper;
    }

    Verdict judge(Case tried) {
        try {
            for (Table table : tried.tables()) {
                load(table);
            }
            return compare(tried);
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException("the reference cannot be set up", failure);
        }
    }

    long spillWrites() {
        return ingot.spillWrites();
    }

    private Verdict compare(Case tried) throws SQLException {
        String query = tried.query().text(Dialect.SPARK);
        Answer actual = ingot.ask(tamper.apply(query), tried.settings());
        if (actual instanceof Answer.Failure(String state, var _) && !actual.isResult()) {
            Outcome outcome = switch (state) {
                case "0A000" -> Outcome.REFUSED;
                case "XX000" -> Outcome.INTERNAL;
                default -> Outcome.WRONG;
            };
            return new Verdict(outcome, Verdict.kindOf(actual), actual.toString());
        }
        if (!tried.query().isPortable()) {
            return againstItself(tried, actual, new Verdict(Outcome.OWN_CHECK));
        }
        String translation = tried.query().text(Dialect.DUCKDB);
        Answer expected = duckDb.ask(translation);
        if (expected.agreesWith(actual, tried.isOrdered())) {
            return new Verdict(
                    actual instanceof Answer.Rows(var lines)
                            ? lines.isEmpty() ? Outcome.NO_ROWS : Outcome.ROWS
                            : Outcome.SAME_ERROR);
        }
        if (!expected.isResult()) {
            return againstItself(
                    tried,
                    actual,
                    new Verdict(Outcome.NO_REFERENCE, Verdict.kindOf(expected), expected + "\n" + translation));
        }
        Verdict wrong = difference(actual, "DuckDB", expected, "\nDuckDB ran: " + translation);
        // Only rows are put to a second opinion: an optimizer may raise an error, or spare one, that the query does
        // not.
        boolean disputed = actual instanceof Answer.Rows
                && expected instanceof Answer.Rows
                && duckDb.askOptimized(translation).agreesWith(actual, tried.isOrdered());
        return disputed
                ? againstItself(tried, actual, new Verdict(Outcome.DISPUTED, wrong.kind(), wrong.details()))
                : wrong;
    }

    private Verdict againstItself(Case tried, Answer actual, Verdict agreement) {
        Answer expected = ingot.askPlainly(tried.query().text(Dialect.SPARK));
        return expected.agreesWith(actual, tried.isOrdered())
                ? agreement
                : difference(actual, "plain Ingot", expected, "");
    }

    private static Verdict difference(Answer actual, String reference, Answer expected, String note) {
        return new Verdict(
                Outcome.WRONG,
                Verdict.kindOf(actual) + ", where " + reference + " gives " + Verdict.kindOf(expected),
                "Only Ingot gives " + actual.beyond(expected) + "\nOnly " + reference + " gives "
                        + expected.beyond(actual) + note);
    }

    @SuppressWarnings("ReferenceEquality")
    private void load(Table table) throws IOException, SQLException {
        if (loaded.put(table.name(), table) != table) {
            delete(table.name() + "-");
            Path file = folder.resolve(table.name() + "-" + loads++ + ".parquet");
            duckDb.load(table, file);
            ingot.load(table, file);
        }
    }

    private void delete(String partOfName) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(file -> file.getFileName().toString().contains(partOfName))
                    .toList()) {
                Files.delete(file);
            }
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        try (duckDb;
                ingot) {
            delete("");
            Files.delete(folder);
        }
    }
}
