package dev.ingot.formats.text;

/// Counts lines that end in LF, CRLF or CR, for error messages.
final class LineCounter {
    private long line = 1;
    private int previous;

    void add(int symbol) {
        line += symbol == '\r' || (symbol == '\n' && previous != '\r') ? 1 : 0;
        previous = symbol;
    }

    String place(String file) {
        return file + ", line " + line;
    }
}
