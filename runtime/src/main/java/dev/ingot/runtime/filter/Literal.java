package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.SearchKernel;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.vector.Strings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/// A constant string off the heap.
record Literal(long address, int length) {
    static Literal of(Bytes value, Arena constants) {
        return new Literal(constants.copyOf(value.toArray()), value.length());
    }

    static List<Literal> of(Collection<Bytes> values, Arena constants) {
        List<Literal> literals = new ArrayList<>();
        for (Bytes value : values) {
            literals.add(of(value, constants));
        }
        return literals;
    }

    /// Whether the bytes at `text` are these. As many must be there.
    boolean isAt(long text) {
        return length == 0 || Strings.equal(text, address, length);
    }

    /// Where it first occurs in a text whose bytes are taken to have the bits of `ignored` set, or -1.
    int indexIn(long text, int textLength, byte ignored) {
        return SearchKernel.indexOf(text, textLength, address, length, ignored);
    }
}
