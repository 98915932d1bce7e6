package dev.ingot.runtime.function.text;

import org.jspecify.annotations.Nullable;

/// Says whether texts hold a match of one regular expression: by an [Automaton] where that can, and otherwise as Java's
/// matcher does. For one thread.
public final class Finder {
    private final String pattern;
    private final Matching matching;

    private @Nullable Automaton automaton;
    private long texts;

    Finder(String pattern) {
        this.pattern = pattern;
        this.matching = new Matching(pattern);
    }

    boolean isIn(long text, int length) {
        if (++texts == Matching.TEXTS_BEFORE_COMPILING) {
            automaton = Positions.of(pattern).map(Automaton::new).orElse(null);
        }
        int verdict = automaton == null ? Automaton.UNDECIDED : automaton.search(text, length);
        return verdict == Automaton.UNDECIDED ? matching.on(text, length).find() : verdict == Automaton.FOUND;
    }
}
