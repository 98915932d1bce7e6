package dev.ingot.runtime.function.text;

import dev.ingot.runtime.memory.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Finds the match and the groups that Java's matcher would, for a [SimpleRegex] and the bytes of short ASCII text. It
/// gives up where a text takes more than a few steps a byte, so it needs no check for cancellation. For one thread.
final class Backtracker {
    enum Verdict {
        FOUND,
        ABSENT,
        UNDECIDED
    }

    private static final int LONGEST_TEXT = 4096;
    private static final int STEPS_PER_BYTE = 16;
    private static final int FREE_STEPS = 256;

    /// An entry of [#trail] is a step to resume at, the next offset to try there and the last; or the complement of an
    /// index of [#bounds] and the value to restore.
    private static final int ENTRY = 3;

    private enum Kind {
        /// Takes one character.
        ONE,
        /// Takes from `first` to `second` characters, as many as it can.
        RUN,
        /// Goes on at step `first`, and failing that at `second`.
        FORK,
        /// Goes on at step `first`.
        JUMP,
        /// Notes the offset as bound number `first`.
        MARK,
        ACCEPT
    }

    private record Step(Kind kind, ByteClass symbols, int first, int second) {
        private static final ByteClass NOTHING = new ByteClass(new boolean[SimpleRegex.SYMBOLS]);

        Step(Kind kind, int first, int second) {
            this(kind, NOTHING, first, second);
        }
    }

    private final SimpleRegex regex;
    private final Step[] steps;

    /// Where each group starts and ends, or -1.
    private final int[] bounds;

    private int[] trail = new int[16 * ENTRY];
    private long text;
    private int length;
    private int stepsLeft;

    private Backtracker(SimpleRegex regex) {
        this.regex = regex;
        List<Step> program = new ArrayList<>();
        compile(regex.body(), program);
        program.add(new Step(Kind.ACCEPT, 0, 0));
        steps = program.toArray(Step[]::new);
        bounds = new int[2 * (regex.groups() + 1)];
    }

    /// What Java leaves in a repeated group depends on how it happened to compile the loop, so those are left to it.
    static Optional<Backtracker> of(String pattern) {
        return SimpleRegex.of(pattern).filter(regex -> !regex.repeatsGroup()).map(Backtracker::new);
    }

    /// Starts on another text of ASCII, unless that is long or ends in a line break that `$` might stand before.
    boolean start(long text, int length) {
        int last = length == 0 ? 0 : Memory.getByte(text + length - 1);
        this.text = text;
        this.length = length;
        stepsLeft = FREE_STEPS + STEPS_PER_BYTE * Math.min(length, LONGEST_TEXT);
        return length <= LONGEST_TEXT && !(regex.toEnd() && (last == '\n' || last == '\r'));
    }

    /// Looks for the first match that starts at `from` or later.
    Verdict find(int from) {
        Arrays.fill(bounds, -1);
        Step first = steps[steps[0].kind() == Kind.MARK ? 1 : 0];
        boolean screened = first.kind() == Kind.ONE || (first.kind() == Kind.RUN && first.first() > 0);
        for (int start = from, last = regex.fromStart() ? 0 : length; start <= last; start++) {
            if (screened && (start == length || !first.symbols().isAt(text + start))) {
                continue;
            }
            Verdict verdict = matchAt(start);
            if (verdict != Verdict.ABSENT) {
                return verdict;
            }
        }
        return Verdict.ABSENT;
    }

    int start(int group) {
        return bounds[2 * group];
    }

    int end(int group) {
        return bounds[2 * group + 1];
    }

    private Verdict matchAt(int start) {
        int at = start;
        int top = 0;
        for (int next = 0; --stepsLeft > 0; ) {
            Step step = steps[next++];
            Kind kind = step.kind();
            if (kind == Kind.ONE) {
                if (at < length && step.symbols().isAt(text + at++)) {
                    continue;
                }
            } else if (kind == Kind.RUN) {
                int least = at + step.first();
                at = endOfRun(step, at);
                if (at > least) {
                    top = push(top, next, at - 1, least);
                }
                if (at >= least) {
                    continue;
                }
            } else if (kind == Kind.MARK) {
                top = push(top, ~step.first(), bounds[step.first()], 0);
                bounds[step.first()] = at;
                continue;
            } else if (kind != Kind.ACCEPT) {
                top = kind == Kind.FORK ? push(top, step.second(), at, at) : top;
                next = step.first();
                continue;
            } else if (at == length || !regex.toEnd()) {
                bounds[0] = start;
                bounds[1] = at;
                return Verdict.FOUND;
            }
            for (; top > 0 && trail[top - ENTRY] < 0; top -= ENTRY) {
                bounds[~trail[top - ENTRY]] = trail[top - 2];
            }
            if (top == 0) {
                return Verdict.ABSENT;
            }
            next = trail[top - ENTRY];
            at = trail[top - 2]--;
            top -= at == trail[top - 1] ? ENTRY : 0;
        }
        return Verdict.UNDECIDED;
    }

    private int endOfRun(Step run, int from) {
        int taken = run.symbols().span(text + from, Math.min(run.second(), length - from));
        stepsLeft -= taken;
        return from + taken;
    }

    private int push(int top, int first, int second, int third) {
        if (top == trail.length) {
            trail = Arrays.copyOf(trail, 2 * top);
        }
        trail[top] = first;
        trail[top + 1] = second;
        trail[top + 2] = third;
        return top + ENTRY;
    }

    private static void compile(Term term, List<Step> program) {
        switch (term) {
            case Term.Symbol symbol -> program.add(new Step(Kind.ONE, symbol.takes(), 0, 0));
            case Term.Sequence(List<Term> terms) -> terms.forEach(part -> compile(part, program));
            case Term.Choice(Term first, Term second) -> {
                int fork = reserve(program);
                compile(first, program);
                int jump = reserve(program);
                compile(second, program);
                program.set(fork, new Step(Kind.FORK, fork + 1, jump + 1));
                program.set(jump, new Step(Kind.JUMP, program.size(), 0));
            }
            case Term.Repeat(Term.Symbol symbol, int least, int most, boolean lazy)
            when !lazy -> program.add(new Step(Kind.RUN, symbol.takes(), least, most));
            case Term.Repeat repeat -> compileRepeat(repeat, program);
            case Term.Group(int number, Term inner) -> {
                program.add(new Step(Kind.MARK, 2 * number, 0));
                compile(inner, program);
                program.add(new Step(Kind.MARK, 2 * number + 1, 0));
            }
        }
    }

    private static void compileRepeat(Term.Repeat repeat, List<Step> program) {
        List<Integer> forks = new ArrayList<>();
        int lastCopy = 0;
        for (int made = 1; made <= repeat.copies(); made++) {
            if (made > repeat.least()) {
                forks.add(reserve(program));
            }
            lastCopy = program.size();
            compile(repeat.term(), program);
        }
        if (repeat.most() == Term.Repeat.ENDLESS) {
            program.add(fork(repeat, lastCopy, program.size() + 1));
        }
        forks.forEach(fork -> program.set(fork, fork(repeat, fork + 1, program.size())));
    }

    private static Step fork(Term.Repeat repeat, int again, int done) {
        return repeat.lazy() ? new Step(Kind.FORK, done, again) : new Step(Kind.FORK, again, done);
    }

    /// Makes room for a step whose target is not known yet.
    private static int reserve(List<Step> program) {
        program.add(new Step(Kind.ACCEPT, 0, 0));
        return program.size() - 1;
    }
}
