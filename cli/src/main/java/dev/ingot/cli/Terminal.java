package dev.ingot.cli;

import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/// The streams that a command works with.
///
/// @param interactive whether a person is typing and watching
public record Terminal(BufferedReader in, Writer out, PrintWriter err, boolean interactive) {
    /// Reports a failure, whose message may quote data.
    void complain(@Nullable String message) {
        err.println(ScreenText.visibleLines(String.valueOf(message)));
    }
}
