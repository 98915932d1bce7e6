package dev.ingot.runtime.function.text;

import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;
import org.agrona.collections.LongArrayList;

/// Decides whether ASCII text holds a match of a regular expression, with one lookup in a table for each byte. A state
/// is a set of [Positions], and is made when the text first leads to it. For one thread.
final class Automaton {
    static final int FOUND = -1;
    static final int ABSENT = -2;

    /// The text is not ASCII, has a line break that `$` might stand before, or needs too many states.
    static final int UNDECIDED = -3;

    private static final int UNVISITED = -4;
    private static final int ROW = 256;
    private static final int MOST_STATES = 256;

    private final Positions positions;
    private final LongArrayList states = new LongArrayList();

    /// A row for each state, which gives for each byte the next state's row or a verdict.
    private int[] table = {};

    Automaton(Positions positions) {
        this.positions = positions;
        rowOf(Positions.START);
    }

    int search(long text, int length) {
        if (!positions.toEnd && positions.endsMatch(Positions.START)) {
            return FOUND;
        }
        int[] table = this.table;
        int state = 0;
        for (int at = 0; at < length; at++) {
            // Most bytes start no match, and these lookups need not wait for each other.
            while (state == 0 && at < length - 1 && table[Memory.getByte(text + at) & 0xFF] == 0) {
                at++;
            }
            int symbol = Memory.getByte(text + at) & 0xFF;
            int next = table[state + symbol];
            if (next < 0) {
                next = next == UNVISITED ? visit(state, symbol) : next;
                if (next < 0) {
                    return next;
                }
                table = this.table;
            }
            state = next;
        }
        return positions.endsMatch(states.getLong(state / ROW)) ? FOUND : ABSENT;
    }

    private int visit(int state, int symbol) {
        int next = UNDECIDED;
        if (symbol < SimpleRegex.SYMBOLS && !(positions.toEnd && (symbol == '\n' || symbol == '\r'))) {
            long reached = positions.step(states.getLong(state / ROW), symbol);
            next = reached == 0 ? ABSENT : !positions.toEnd && positions.endsMatch(reached) ? FOUND : rowOf(reached);
        }
        table[state + symbol] = next;
        return next;
    }

    private int rowOf(long reached) {
        int known = states.indexOf(reached);
        if (known >= 0 || states.size() == MOST_STATES) {
            return known >= 0 ? known * ROW : UNDECIDED;
        }
        int row = states.size() * ROW;
        states.addLong(reached);
        if (row == table.length) {
            table = Arrays.copyOf(table, Math.max(ROW, 2 * row));
            Arrays.fill(table, row, table.length, UNVISITED);
        }
        return row;
    }
}
