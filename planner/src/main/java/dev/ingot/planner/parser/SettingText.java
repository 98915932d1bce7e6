package dev.ingot.planner.parser;

import dev.ingot.planner.parser.SparkSqlParser.SettingTextContext;
import dev.ingot.planner.statement.Statement;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/// What follows SET or RESET. It is read as text, since a value such as `10MB` or `/tmp/spill` needs no quotes.
record SettingText(SettingTextContext node) {
    private static final SqlState INVALID_SETTING_SYNTAX = new SqlState("42000");
    private static final Pattern SETTING = Pattern.compile("(?s)`?([\\w.:]+)`?\\s*(?:=\\s*(.+))?");
    private static final Pattern UNSUPPORTED =
            Pattern.compile("(?i)((?:VAR|VARIABLE)(?=\\s+[^\\s=])|TIME\\s+ZONE\\s+(?:LOCAL|INTERVAL)\\b)");
    private static final Pattern TIME_ZONE = Pattern.compile("(?is)TIME\\s+ZONE\\s+(.+)");

    Statement asSet() {
        Matcher unsupported = UNSUPPORTED.matcher(text());
        if (unsupported.lookingAt()) {
            throw QueryException.unsupported("SET " + unsupported.group(1)).at(Syntax.span(node));
        }
        Matcher zone = TIME_ZONE.matcher(text());
        if (zone.matches()) {
            return new Statement.SetSetting("spark.sql.session.timeZone", value(zone.group(1)));
        }
        Matcher setting = SETTING.matcher(text());
        if (!setting.matches()) {
            throw expected("SET key = value");
        }
        return setting.group(2) == null
                ? new Statement.ShowSettings(Optional.of(setting.group(1)))
                : new Statement.SetSetting(setting.group(1), value(setting.group(2)));
    }

    String asKey() {
        Matcher setting = SETTING.matcher(text());
        if (!setting.matches() || setting.group(2) != null) {
            throw expected("RESET key");
        }
        return setting.group(1);
    }

    private String text() {
        return node.start.getInputStream().getText(Interval.of(node.start.getStartIndex(), node.stop.getStopIndex()));
    }

    private String value(String written) {
        Token last = node.stop;
        if (!written.equals(last.getText())) {
            return written;
        }
        return switch (last.getType()) {
            case SparkSqlLexer.STRING, SparkSqlLexer.DOUBLE_QUOTED -> StringLiterals.read(last);
            case SparkSqlLexer.BACKQUOTED -> written.substring(1, written.length() - 1);
            default -> written;
        };
    }

    private QueryException expected(String form) {
        return new QueryException(INVALID_SETTING_SYNTAX, "expected " + form).at(Syntax.span(node));
    }
}
