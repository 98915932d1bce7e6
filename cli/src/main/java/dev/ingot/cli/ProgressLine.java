package dev.ingot.cli;

import dev.ingot.Query;
import dev.ingot.QueryProgress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/// A line that shows what a long query is doing, until the query has something to print.
final class ProgressLine implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(600);
    private static final Duration FRAME = Duration.ofMillis(100);
    private static final int BAR_CELLS = 20;

    private final PrintWriter screen;
    private final int cells;
    private final long began = System.nanoTime();
    private final CountDownLatch over = new CountDownLatch(1);
    private boolean drawn;

    private ProgressLine(PrintWriter screen, int columns) {
        this.screen = screen;
        // The last column would make some terminals start a new line.
        cells = Math.max(1, columns - 1);
    }

    static ProgressLine watch(Query query, PrintWriter screen, int columns) {
        ProgressLine line = new ProgressLine(screen, columns);
        Thread.ofPlatform().daemon().name("ingot-progress").start(() -> line.follow(query));
        return line;
    }

    /// Such as `2.5 s [#####---------------]  25% pipeline 2: Scan orders`.
    static String describe(Optional<QueryProgress> progress, long nanos) {
        return String.format(Locale.ROOT, "%.1f s ", nanos / 1e9)
                + progress.map(now -> bar(now.fraction()) + "pipeline " + now.pipeline() + ": " + now.description())
                        .orElse("planning");
    }

    private static String bar(OptionalDouble fraction) {
        if (fraction.isEmpty()) {
            return "";
        }
        int percent = (int) (100 * fraction.getAsDouble());
        int filled = percent * BAR_CELLS / 100;
        return String.format(Locale.ROOT, "[%s%s] %3d%% ", "#".repeat(filled), "-".repeat(BAR_CELLS - filled), percent);
    }

    /// A writer to the same screen, which takes the line away first.
    Writer before(Writer out) {
        return new Writer() {
            @Override
            public void write(char[] text, int start, int length) throws IOException {
                ProgressLine.this.close();
                out.write(text, start, length);
            }

            @Override
            public void flush() throws IOException {
                out.flush();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    private void follow(Query query) {
        try {
            for (Duration pause = PATIENCE; !over.await(pause.toMillis(), TimeUnit.MILLISECONDS); pause = FRAME) {
                draw(describe(query.progress(), System.nanoTime() - began));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void draw(String text) {
        if (over.getCount() > 0) {
            overwrite(ScreenText.cut(ScreenText.visible(text), cells));
            drawn = true;
        }
    }

    private void overwrite(String text) {
        screen.print("\r" + text + " ".repeat(cells - ScreenText.width(text)) + "\r");
        screen.flush();
    }

    @Override
    public synchronized void close() {
        over.countDown();
        if (drawn) {
            overwrite("");
            drawn = false;
        }
    }
}
