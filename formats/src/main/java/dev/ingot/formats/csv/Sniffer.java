package dev.ingot.formats.csv;

import dev.ingot.formats.text.ChunkSurvey;
import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.TextFiles;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.InputFile;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Works out a file's [Layout] from its first lines, as far as the options leave it open.
final class Sniffer {
    private static final int FIRST_WINDOW = 1 << 16;
    private static final int SAMPLE_BYTES = 1 << 15;
    private static final int FEWEST_LINES = 8;
    /// On a tie the earlier wins: text and numbers have commas far more often than they have the others.
    private static final List<Byte> SEPARATORS = List.of((byte) '\t', (byte) ';', (byte) '|', (byte) ',');
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)sep=([\\t -~])(\r\n|\r|\n)");

    /// A dialect that reads the first lines.
    ///
    /// @param width the most common number of fields
    /// @param share the part of the lines that have so many
    private record Candidate(CsvIndex index, int width, double share) {
        Dialect dialect() {
            return index.dialect();
        }
    }

    private final InputFile file;
    private final CsvOptions options;
    private final Allocator allocator;
    private final Window window;
    private Optional<Byte> separator;
    private int start;

    private Sniffer(InputFile file, CsvOptions options, Allocator allocator, Window window) {
        this.file = file;
        this.options = options;
        this.allocator = allocator;
        this.window = window;
        this.separator = options.separator();
    }

    static Layout sniff(InputFile file, CsvOptions options, Allocator parent) {
        try (Allocator allocator = parent.child();
                Window window = new Window(allocator)) {
            try {
                return new Sniffer(file, options, allocator, window).sniff();
            } catch (Malformed fault) {
                throw window.locate(fault);
            }
        }
    }

    private Layout sniff() {
        for (long size = FIRST_WINDOW; ; size *= 8) {
            window.load(file, 0, size);
            skipPreamble();
            boolean last = window.endsFile() || size >= ChunkSurvey.LONGEST_RECORD;
            Candidate best = choose((int) Math.min(window.length(), start + size / FIRST_WINDOW * SAMPLE_BYTES));
            if (best.index().rows() >= FEWEST_LINES || last) {
                window.requireUtf8(start, best.index().end());
                Layout layout = layOut(best);
                // What seemed to be a separator is missing from the header, and so is part of the one column's text.
                return layout.width() == 1 && separator.isEmpty() && best.width() > 1
                        ? layOut(read(usualSeparator(), best.index().end()))
                        : layout;
            }
        }
    }

    private void skipPreamble() {
        start = TextFiles.afterByteOrderMark(window);
        Matcher hint = EXCEL_HINT.matcher(Utf8.decode(window.address() + start, Math.min(8, window.length() - start)));
        if (hint.lookingAt()) {
            separator = options.separator()
                    .or(() -> Optional.of((byte) hint.group(1).charAt(0)));
            start += hint.end();
        }
        for (int skipped = 0; skipped < options.skipRows().orElse(0) && start < window.length(); start++) {
            skipped +=
                    window.get(start) == '\n' || (window.get(start) == '\r' && window.get(start + 1) != '\n') ? 1 : 0;
        }
    }

    /// The separator that gives the most lines the same number of fields, if any gives them more than one.
    private Candidate choose(int limit) {
        byte usual = usualSeparator();
        Candidate best = null;
        for (byte each : separator.isPresent() ? List.<Byte>of() : SEPARATORS) {
            if (options.quote().equals(Optional.of(each))) {
                continue;
            }
            try {
                Candidate candidate = read(each, limit);
                // A .tsv file's commas are text, unless its first line has them too.
                boolean fits = candidate.width() > 1 && (each == usual || usual == ',' || candidate.share() == 1);
                best = fits && (best == null || isBetter(candidate, best)) ? candidate : best;
            } catch (Malformed _) {
                // Quotes that end in the middle of fields rule a separator out.
            }
        }
        return best == null ? read(separator.orElse(usual), limit) : best;
    }

    private byte usualSeparator() {
        return (byte) (file.name().toLowerCase(Locale.ROOT).matches(".*\\.(tsv|tab)(\\.gz)?") ? '\t' : ',');
    }

    private static boolean isBetter(Candidate candidate, Candidate best) {
        return candidate.share() > best.share()
                || (candidate.share() == best.share()
                        && best.width() == 2
                        && candidate.width() > 3
                        && !hasDigits(candidate));
    }

    /// Whether the first line has a digit, beside which a comma may be a decimal one.
    private static boolean hasDigits(Candidate candidate) {
        CsvIndex index = candidate.index();
        int first = index.start(0, 0);
        return Utf8.decode(index.text() + first, index.start(1, 0) - 1 - first)
                .chars()
                .anyMatch(Character::isDigit);
    }

    /// Tries doubled quotes, then backslashes as Spark writes them, and for tabs no quoting at all.
    private Candidate read(byte fieldSeparator, int limit) {
        byte quote = options.quote().orElse((byte) '"');
        CsvIndex doubled = index(fieldSeparator, quote, options.escape().orElse(quote));
        try {
            return measure(doubled, limit);
        } catch (Malformed fault) {
            boolean stray = doubled.quotes().stray != QuoteTracker.NOWHERE;
            boolean backslashes = Utf8.decode(
                            window.address() + start,
                            Math.min(window.length(), fault.position() + SAMPLE_BYTES) - start)
                    .contains("\\" + (char) quote);
            if (options.escape().isEmpty() && backslashes) {
                return measure(index(fieldSeparator, quote, (byte) '\\'), limit);
            }
            if (options.quote().isEmpty()
                    && stray
                    && fieldSeparator == '\t'
                    && !SEPARATORS.contains(window.get(fault.position()))) {
                return measure(index(fieldSeparator, Dialect.NONE, Dialect.NONE), limit);
            }
            throw fault;
        }
    }

    private CsvIndex index(byte fieldSeparator, byte quote, byte escape) {
        return new CsvIndex(options.dialect(fieldSeparator, quote, escape, false), CsvIndex.ANY_WIDTH, allocator);
    }

    private Candidate measure(CsvIndex index, int limit) {
        index.build(window, start, limit);
        Map<Integer, Integer> counts = new TreeMap<>();
        int lines = 0;
        for (int row = 0; row < index.rows() && lines < 4 * Sampling.MOST_LINES; row++) {
            int first = index.start(row, 0);
            if (!CsvIndex.isBreak(window.get(first)) && window.get(first) != options.comment()) {
                counts.merge(index.fields(row), 1, Integer::sum);
                lines++;
            }
        }
        int most = counts.values().stream().max(Integer::compare).orElse(0);
        // Lines of one field may be a title, even if the table has fewer lines than it has.
        int last = index.rows() - 1;
        while (last > 0 && CsvIndex.isBreak(window.get(index.start(last, 0)))) {
            last--;
        }
        int width = counts.entrySet().stream()
                .filter(entry -> entry.getValue() == most)
                .mapToInt(Map.Entry::getKey)
                .max()
                .orElse(1);
        if (width == 1
                && last > 0
                && index.fields(last) > 1
                && counts.getOrDefault(index.fields(last), 0) > 1
                && lines <= FEWEST_LINES) {
            width = index.fields(last);
        }
        return new Candidate(index, width, (double) counts.getOrDefault(width, 0) / Math.max(lines, 1));
    }

    private Layout layOut(Candidate candidate) {
        Sample sample = Sampling.take(candidate.index(), window, options.patterns(), allocator);
        if (sample.lines().isEmpty()) {
            return new Layout(
                    candidate.dialect(),
                    start,
                    Collections.nCopies(options.schema().map(List::size).orElse(0), ""));
        }
        boolean mayHaveTitle = options.skipRows().isEmpty() && options.header().orElse(true);
        int first = mayHaveTitle ? sample.firstLine(candidate.width()) : 0;
        Sample.Line line = sample.lines().get(first);
        if (line.cells().stream().anyMatch(cell -> cell.contains("\0"))
                && line.cells().getFirst().indexOf('\0') < 2) {
            throw new Malformed(
                    line.start(),
                    "it has NUL bytes where text should start",
                    "if it is a text file, give the option encoding, such as 'UTF-16LE'");
        }
        Dialect found = candidate.dialect();
        Dialect dialect = options.dialect(found.separator(), found.quote(), found.escape(), isPadded(candidate, line));
        int width = Math.max(line.reach(), Math.min(line.width(), candidate.width()));
        if (options.header().orElseGet(() -> sample.hasHeader(first))) {
            return new Layout(dialect, line.end(), line.cells().subList(0, width));
        }
        return new Layout(dialect, start, Collections.nCopies(width, ""));
    }

    /// Whether the table's first lines have a space after every separator, unless a quote follows it.
    private boolean isPadded(Candidate candidate, Sample.Line firstLine) {
        CsvIndex index = candidate.index();
        boolean padded = false;
        for (int row = 0; row < Math.min(index.rows(), Sampling.MOST_LINES); row++) {
            for (int column = 1; column < index.fields(row); column++) {
                int first = index.start(row, column);
                boolean telling = first > firstLine.start()
                        && first < index.start(row, column + 1) - 1
                        && window.get(first) != candidate.dialect().quote();
                if (telling && window.get(first) != ' ') {
                    return false;
                }
                padded |= telling && first < firstLine.end();
            }
        }
        return padded;
    }
}
