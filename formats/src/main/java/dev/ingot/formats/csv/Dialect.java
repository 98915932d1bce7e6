package dev.ingot.formats.csv;

/// How a file marks its fields and records. A record ends at LF, CRLF or CR.
///
/// @param quote encloses a field, or is [#NONE]
/// @param escape makes a quote within quotes plain; usually the quote itself
/// @param comment starts a line that is no record, or is [#NONE]
/// @param keepsEmptyRows whether a record of bare separators is a row of NULLs
record Dialect(
        byte separator,
        byte quote,
        byte escape,
        byte comment,
        boolean trimsLeft,
        boolean trimsRight,
        String nullValue,
        boolean keepsEmptyRows) {
    /// A byte that UTF-8 never has.
    static final byte NONE = -1;
}
