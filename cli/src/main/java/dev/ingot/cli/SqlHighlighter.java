package dev.ingot.cli;

import dev.ingot.SqlToken;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/// Colours what is being typed, unless `NO_COLOR` is set.
final class SqlHighlighter extends DefaultHighlighter {
    private final boolean colours = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        // The editor's own way shows a search's match, a selection and control characters.
        boolean special = reader.getSearchTerm() != null
                || reader.getRegionActive() != LineReader.RegionType.NONE
                || buffer.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t');
        return special || !colours || ShellCommand.isCommand(buffer) ? super.highlight(reader, buffer) : colour(buffer);
    }

    static AttributedString colour(String sql) {
        AttributedStringBuilder coloured = new AttributedStringBuilder();
        int end = 0;
        for (SqlToken token : SqlToken.scan(sql)) {
            coloured.append(sql.substring(end, token.start())).append(token.text(), styleOf(token));
            end = token.end();
        }
        return coloured.append(sql.substring(end)).toAttributedString();
    }

    private static AttributedStyle styleOf(SqlToken token) {
        return switch (token.kind()) {
            case KEYWORD -> AttributedStyle.BOLD.foreground(AttributedStyle.CYAN);
            case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
            case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
            case UNCLOSED -> AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
            case COMMENT -> AttributedStyle.DEFAULT.faint();
            case NAME, SYMBOL -> AttributedStyle.DEFAULT;
        };
    }
}
