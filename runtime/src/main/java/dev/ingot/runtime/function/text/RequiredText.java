package dev.ingot.runtime.function.text;

/// Finds text that every match of a regular expression must contain, so that rows without it need no matching.
final class RequiredText {
    private RequiredText() {}

    /// The longest run of plain characters outside the groups and classes of a valid pattern; empty if in doubt.
    static String of(String pattern) {
        if (pattern.contains("|") || pattern.contains("(?") || pattern.contains("[]") || pattern.contains("[^]")) {
            return "";
        }
        String longest = "";
        int groups = 0;
        int classes = 0;
        for (int at = 0, start = 0; at <= pattern.length(); at++) {
            char symbol = at < pattern.length() ? pattern.charAt(at) : '$';
            if (groups == 0 && classes == 0 && symbol < 128 && "\\^$.?*+()[]{}".indexOf(symbol) < 0) {
                continue;
            }
            int end = "?*{".indexOf(symbol) >= 0 ? at - 1 : at;
            longest = end - start > longest.length() ? pattern.substring(start, end) : longest;
            if (symbol == '\\'
                    && Character.isLetterOrDigit(pattern.charAt(++at))
                    && "dDsSwW".indexOf(pattern.charAt(at)) < 0) {
                return "";
            }
            if (symbol == '[' || (symbol == ']' && classes > 0)) {
                classes += symbol == '[' ? 1 : -1;
            } else if (classes == 0) {
                groups += symbol == '(' ? 1 : symbol == ')' ? -1 : 0;
                at = symbol == '{' ? pattern.indexOf('}', at) : at;
            }

            start = at + 1;
        }
        return longest;
    }
}
