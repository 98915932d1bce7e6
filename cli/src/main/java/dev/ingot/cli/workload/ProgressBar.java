package dev.ingot.cli.workload;

import dev.ingot.cli.Terminal;
import java.util.function.DoubleConsumer;

/// A bar on standard error that redraws itself on a terminal, and elsewhere only grows.
final class ProgressBar implements DoubleConsumer {
    private static final int WIDTH = 40;

    private final Terminal terminal;
    private final String label;
    private int drawn;

    ProgressBar(Terminal terminal, String label) {
        this.terminal = terminal;
        this.label = label;
        terminal.err().print(label + " [");
        accept(0);
    }

    @Override
    public synchronized void accept(double fraction) {
        int filled = Math.clamp((int) (fraction * WIDTH), drawn, WIDTH);
        terminal.err()
                .print(
                        terminal.interactive()
                                ? "\r" + label + " [" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "]"
                                : "#".repeat(filled - drawn));
        terminal.err().flush();
        drawn = filled;
    }

    void finish(String note) {
        accept(1);
        terminal.err().println((terminal.interactive() ? " " : "] ") + note);
    }
}
