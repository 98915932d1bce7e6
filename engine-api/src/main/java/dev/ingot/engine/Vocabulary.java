package dev.ingot.engine;

import dev.ingot.planner.analyzer.FunctionCatalog;
import dev.ingot.planner.parser.SparkSqlLexer;
import dev.ingot.runtime.function.FunctionSummary;
import java.util.List;
import java.util.stream.IntStream;

/// The words of Ingot's SQL, for tools that complete and highlight it.
public final class Vocabulary {
    private Vocabulary() {}

    /// In upper case and in order. Most may also be names.
    public static List<String> keywords() {
        return IntStream.rangeClosed(1, SparkSqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SparkSqlLexer.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null && literal.matches("'[A-Z_]+'"))
                .map(literal -> literal.replace("'", ""))
                .sorted()
                .toList();
    }

    public static List<FunctionSummary> functions() {
        return FunctionCatalog.all();
    }
}
