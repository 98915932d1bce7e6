package dev.ingot.planner.parser;

import dev.ingot.planner.parser.SparkSqlParser.CopyContext;
import dev.ingot.planner.parser.SparkSqlParser.CopyOptionContext;
import dev.ingot.planner.parser.SparkSqlParser.OptionContext;
import dev.ingot.planner.parser.SparkSqlParser.OptionListContext;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Reads the options of files, which only their formats understand. Keys are put in lower case.
final class FileOptionBuilder {
    private FileOptionBuilder() {}

    static Map<String, String> read(@Nullable OptionListContext node) {
        Map<String, String> options = new LinkedHashMap<>();
        for (OptionContext option : node == null ? List.<OptionContext>of() : node.option()) {
            put(
                    options,
                    option.key == null ? String.join(".", Syntax.parts(option.qualifiedName())) : text(option.key),
                    text(option.stop),
                    option);
        }
        return options;
    }

    /// An option without a value is true.
    static Statement copy(CopyContext node, Plan query) {
        Map<String, String> options = new LinkedHashMap<>();
        List<String> partitionBy = List.of();
        for (CopyOptionContext option : node.copyOption()) {
            String key = Syntax.name(option.key);
            if (key.equalsIgnoreCase("partition_by")) {
                if (!partitionBy.isEmpty() || (option.nameList() == null && option.word == null)) {
                    throw Syntax.error("PARTITION_BY takes one list of columns", Syntax.span(option));
                }
                partitionBy = option.word == null ? Syntax.names(option.nameList()) : List.of(Syntax.name(option.word));
            } else if (option.nameList() != null) {
                throw Syntax.error("option \"" + key + "\" takes no list", Syntax.span(option));
            } else {
                put(options, key, option.getChildCount() == 1 ? "true" : text(option.stop), option);
            }
        }
        return new Statement.CopyTo(query, text(node.STRING().getSymbol()), partitionBy, options);
    }

    private static void put(Map<String, String> options, String key, String value, ParserRuleContext place) {
        if (options.put(key.toLowerCase(Locale.ROOT), value) != null) {
            throw Syntax.error("option \"" + key + "\" is given twice", Syntax.span(place));
        }
    }

    private static String text(Token token) {
        return token.getType() == SparkSqlLexer.STRING ? StringLiterals.read(token) : token.getText();
    }
}
