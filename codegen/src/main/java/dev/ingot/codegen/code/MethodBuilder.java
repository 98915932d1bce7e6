package dev.ingot.codegen.code;

import java.util.HashMap;
import java.util.Map;

/// A method of the generated class, which takes and returns nothing.
public final class MethodBuilder {
    private final String name;
    private final Block prologue;
    private final Block body;
    private final Map<Code, Code> hoisted = new HashMap<>();

    MethodBuilder(ClassBuilder owner, String name) {
        this.name = name;
        this.prologue = new Block(owner);
        this.body = new Block(owner);
    }

    public Block body() {
        return body;
    }

    /// A value that does not change while the method runs, read into a local before its first statement.
    public Code invariant(String hint, Code value) {
        return value instanceof Code.Constant
                ? value
                : hoisted.computeIfAbsent(value, _ -> prologue.declare(hint, value));
    }

    String name() {
        return name;
    }

    /// Makes all of its statements one block.
    void seal() {
        body.statements().addAll(0, prologue.statements());
        prologue.statements().clear();
    }
}
