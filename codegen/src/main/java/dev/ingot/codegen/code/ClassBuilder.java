package dev.ingot.codegen.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A generated class. It overrides its superclass's `void run(int entry)`, which calls one of its entry methods.
public final class ClassBuilder {
    public static final String CLASS_NAME = "Pipeline";

    private static final int SHORT_METHOD_CHARACTERS = 5000;

    private final Class<?> superclass;
    private final Map<String, Integer> nameCounts = new HashMap<>();
    private final Set<Variable> fields = new LinkedHashSet<>();
    private final List<MethodBuilder> methods = new ArrayList<>();
    private final List<MethodBuilder> entries = new ArrayList<>();

    private final List<Object> shared = new ArrayList<>();

    public ClassBuilder(Class<?> superclass) {
        this.superclass = superclass;
    }

    /// A field, which starts out as zero.
    public Variable field(String hint, Class<?> type) {
        Variable field = variable(hint, type);
        fields.add(field);
        return field;
    }

    public MethodBuilder method(String hint) {
        MethodBuilder method = new MethodBuilder(this, name(hint));
        methods.add(method);
        return method;
    }

    /// A method that `run` calls. Entries are numbered from 0 as they are made.
    public MethodBuilder entry(String hint) {
        MethodBuilder method = method(hint);
        entries.add(method);
        return method;
    }

    /// The class as Java, with methods that are small enough for the JIT.
    public String toSource() {
        methods.forEach(MethodBuilder::seal);
        SourcePrinter printer = new SourcePrinter(fields, shared);
        String source = printer.print(superclass, entries, methods);
        // Every query waits for this on one thread, and most methods are plainly short enough.
        if (printer.longestMethod() <= SHORT_METHOD_CHARACTERS) {
            return source;
        }
        shared.clear();
        fields.addAll(MethodSplitter.split(this, methods));
        return new SourcePrinter(fields, shared).print(superclass, entries, methods);
    }

    /// What the source asks of its superclass's `Object shared(int index)`, once it has been printed.
    public List<Object> shared() {
        return shared;
    }

    Variable variable(String hint, Class<?> type) {
        return new Variable(name(hint), type);
    }

    /// Hints are words of letters, so a number at the end makes a name unique and keeps it from being a keyword.
    private String name(String hint) {
        return hint + nameCounts.merge(hint, 1, Integer::sum);
    }
}
