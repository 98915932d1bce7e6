package dev.ingot;

import dev.ingot.runtime.error.Span;

/// A statement, and the script that it starts `offset` chars into.
record SqlText(String script, int offset, String statement) {
    private static final int EXCERPT_WIDTH = 100;

    /// A place in the script, counted from 1, and two lines that show it.
    record Place(int line, int column, String excerpt) {}

    static SqlText of(String statement) {
        return new SqlText(statement, 0, statement);
    }

    Place locate(Span span) {
        int start = indexOf(span.start());
        int lineStart = script.lastIndexOf('\n', start - 1) + 1;
        int line = 1 + (int) script.chars().limit(start).filter(c -> c == '\n').count();
        int column = script.codePointCount(lineStart, start);
        int[] text = script.substring(lineStart)
                .lines()
                .findFirst()
                .orElse("")
                .codePoints()
                .map(c -> Character.isISOControl(c) ? ' ' : c)
                .toArray();

        // Generated SQL can be one very long line, so show a window onto it.
        int from = Math.clamp(column - EXCERPT_WIDTH / 2, 0, Math.max(0, text.length - EXCERPT_WIDTH));
        int to = Math.min(text.length, from + EXCERPT_WIDTH);
        String lead = from > 0 ? "..." : "";
        String shown = lead + new String(text, from, to - from) + (to < text.length ? "..." : "");
        String carets = "^".repeat(Math.max(1, Math.min(span.end() - span.start(), to - column)));
        return new Place(line, column + 1, shown + "\n" + " ".repeat(lead.length() + column - from) + carets);
    }

    private int indexOf(int codePoint) {
        int bounded = Math.clamp(codePoint, 0, statement.codePointCount(0, statement.length()));
        return offset + statement.offsetByCodePoints(0, bounded);
    }
}
