package dev.ingot.planner.parser;

import dev.ingot.planner.parser.SparkSqlParser.NameListContext;
import dev.ingot.planner.parser.SparkSqlParser.QualifiedNameContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Reads names and places off the parse tree.
final class Syntax {
    private Syntax() {}

    static Span span(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    static Span span(ParserRuleContext node) {
        return span(node, node);
    }

    static Span span(ParserRuleContext first, ParserRuleContext last) {
        return new Span(first.start.getStartIndex(), last.stop.getStopIndex() + 1);
    }

    static QueryException error(String message, Span place) {
        return new QueryException(SqlState.SYNTAX_ERROR, message).at(place);
    }

    /// The name that a one-token node spells, without its quotes.
    static String name(ParserRuleContext node) {
        String text = node.start.getText();
        int type = node.start.getType();
        if (type != SparkSqlLexer.BACKQUOTED && type != SparkSqlLexer.DOUBLE_QUOTED) {
            return text;
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }

    static String lowerCaseName(ParserRuleContext node) {
        return name(node).toLowerCase(Locale.ROOT);
    }

    static List<String> parts(QualifiedNameContext node) {
        String first = name(node.name());
        return node.getChildCount() == 1
                ? List.of(first)
                : Lists.concat(List.of(first), Lists.map(node.anyName(), Syntax::name));
    }

    static List<String> names(@Nullable NameListContext node) {
        return node == null ? List.of() : Lists.map(node.anyName(), Syntax::name);
    }
}
