package dev.ingot.cli;

import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jline.utils.WCWidth;

/// Makes text safe and measurable for a terminal.
final class ScreenText {
    private static final String CUT = "…";

    private ScreenText() {}

    /// Spells out the characters that would break the layout, reorder the line or command the terminal.
    static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\t' -> shown.append("\\t");
                case '\r' -> shown.append("\\r");
                default -> {
                    if (Character.isISOControl(c)) {
                        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
                    } else if (breaksOrReorders(c)) {
                        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    /// The same for a message, which keeps its lines. A tab becomes a space, so that carets stay under their word.
    static String visibleLines(String text) {
        return text.replace('\t', ' ').lines().map(ScreenText::visible).collect(Collectors.joining("\n"));
    }

    /// How many cells a visible text takes.
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            width += width(text.codePointAt(i));
        }
        return width;
    }

    /// The text, or as much of it as fits in `cells` with a mark at the cut.
    static String cut(String text, int cells) {
        if (width(text) <= cells) {
            return text;
        }
        int end = 0;
        for (int room = cells - 1; width(text.codePointAt(end)) <= room; end = text.offsetByCodePoints(end, 1)) {
            room -= width(text.codePointAt(end));
        }
        return text.substring(0, end) + CUT;
    }

    private static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /// The separators of lines and paragraphs, and the embeddings, overrides and isolates of direction.
    private static boolean breaksOrReorders(char c) {
        return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
