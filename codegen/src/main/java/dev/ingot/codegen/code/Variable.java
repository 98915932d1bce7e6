package dev.ingot.codegen.code;

/// A local variable or a field of the generated class. Its name is unique in the class.
public final class Variable implements Code {
    private final String name;
    private final Class<?> type;

    Variable(String name, Class<?> type) {
        this.name = name;
        this.type = type;
    }

    @Override
    public Class<?> type() {
        return type;
    }

    String name() {
        return name;
    }
}
