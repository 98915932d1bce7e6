package dev.ingot.cli;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What the shell does itself. A command is one line that starts with a dot.
enum ShellCommand {
    HELP("", "Show this help"),
    FORMAT("table|csv|json", "Choose how results are printed"),
    FIT("on|off", "Cut long values, so that tables fit the window"),
    TIMER("on|off", "Print each statement's time"),
    READ("FILE", "Run the statements in a file"),
    PROFILE("FILE", "Write the last query's profile, as an HTML page"),
    EXIT("", "Leave, as exit, quit and Ctrl-D do");

    private static final String KEYS = """

            A statement runs at its semicolon. SHOW TABLES, DESCRIBE t, SHOW FUNCTIONS and SET list what there is.
            Tab completes, Up recalls, Ctrl-R searches the history, and Alt-Enter breaks a line.
            Ctrl-C cancels the query, or drops what has been typed.""";

    private final String argument;
    private final String purpose;

    ShellCommand(String argument, String purpose) {
        this.argument = argument;
        this.purpose = purpose;
    }

    /// The line with a dot before it, if it is one of the bare words that people try; else as it is.
    static String spelledOut(String line) {
        return switch (line.strip().toLowerCase(Locale.ROOT)) {
            case "exit", "exit;", "quit", "quit;", ".quit" -> EXIT.word();
            case "help", "help;" -> HELP.word();
            default -> line;
        };
    }

    static boolean isCommand(String line) {
        return spelledOut(line).stripLeading().startsWith(".");
    }

    static Optional<ShellCommand> named(String word) {
        return Stream.of(values())
                .filter(command -> command.word().equalsIgnoreCase(word))
                .findFirst();
    }

    static String help() {
        return Stream.of(values())
                        .map(command -> String.format(Locale.ROOT, "%-24s %s\n", command.usage(), command.purpose))
                        .collect(Collectors.joining())
                + KEYS;
    }

    String word() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    String usage() {
        return word() + " " + argument;
    }

    boolean takesFile() {
        return argument.equals("FILE");
    }

    /// The words that may follow it, unless it takes a file.
    List<String> choices() {
        return List.of(argument.split("\\|", -1));
    }

    boolean accepts(String given) {
        return takesFile() ? !given.isEmpty() : choices().contains(given.toLowerCase(Locale.ROOT));
    }
}
