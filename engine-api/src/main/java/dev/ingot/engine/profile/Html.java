package dev.ingot.engine.profile;

import java.util.List;

/// Builds markup. Tags and the names of attributes are the caller's constants; everything else is escaped.
final class Html {
    private final StringBuilder markup = new StringBuilder();

    /// @param attributes names and values in turn
    void element(String tag, List<String> attributes, Runnable content) {
        markup.append('<').append(tag);
        for (int i = 0; i < attributes.size(); i += 2) {
            markup.append(' ').append(attributes.get(i)).append("=\"");
            text(attributes.get(i + 1));
            markup.append('"');
        }
        markup.append('>');
        content.run();
        markup.append("</").append(tag).append('>');
    }

    void element(String tag, String classes, Runnable content) {
        element(tag, classes.isEmpty() ? List.of() : List.of("class", classes), content);
    }

    void element(String tag, String classes, String text) {
        element(tag, classes, () -> text(text));
    }

    void text(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> markup.append("&amp;");
                case '<' -> markup.append("&lt;");
                case '>' -> markup.append("&gt;");
                case '"' -> markup.append("&quot;");
                case '\n', '\r', '\t' -> markup.append(c);
                default -> markup.append(Character.isISOControl(c) ? '\uFFFD' : c);
            }
        }
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
