package dev.ingot.formats.csv;

import java.util.List;

/// How one file is laid out.
///
/// @param start the offset of the first record after the header
/// @param header a name for each field, which is empty where the file gives none
record Layout(Dialect dialect, long start, List<String> header) {
    int width() {
        return header.size();
    }
}
