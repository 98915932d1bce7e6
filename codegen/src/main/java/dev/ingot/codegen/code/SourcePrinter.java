package dev.ingot.codegen.code;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/// Writes a class as Java that Janino compiles and people can read.
final class SourcePrinter {
    private static final int UNARY = 13;
    private static final int ANY = 0;

    /// A class has room for some 20,000 fields. Those after this many are elements of an array for each type.
    private static final int MOST_FIELDS = 2000;

    private final Set<Variable> fields;
    private final Map<Variable, String> elements = new HashMap<>();
    private final List<Object> shared;
    private final Map<String, Class<?>> imports = new TreeMap<>();
    private final StringBuilder out = new StringBuilder(4096);
    private int depth;
    private int longestMethod;

    SourcePrinter(Set<Variable> fields, List<Object> shared) {
        this.shared = shared;
        this.fields = fields;
    }

    String print(Class<?> superclass, List<MethodBuilder> entries, List<MethodBuilder> methods) {
        line().append("public final class ")
                .append(ClassBuilder.CLASS_NAME)
                .append(" extends ")
                .append(name(superclass));
        open();
        declareFields();
        line().append("public void run(int entry)");
        open();
        for (int entry = 0; entry < entries.size(); entry++) {
            line().append("if (entry == ")
                    .append(entry)
                    .append(") ")
                    .append(entries.get(entry).name())
                    .append("();");
        }
        close();
        for (MethodBuilder method : methods) {
            out.append('\n');
            line().append("void ").append(method.name()).append("()");
            int start = out.length();
            block(method.body());
            longestMethod = Math.max(longestMethod, out.length() - start);
        }
        close();
        StringBuilder source = new StringBuilder(out.length() + 64 * imports.size());
        imports.values()
                .forEach(type ->
                        source.append("import ").append(type.getCanonicalName()).append(";\n"));
        return source.append(out).append('\n').toString();
    }

    private void declareFields() {
        int declared = 0;
        Map<Class<?>, List<Variable>> arrays = new LinkedHashMap<>();
        for (Variable field : fields) {
            if (declared++ < MOST_FIELDS) {
                line().append(name(field.type()))
                        .append(' ')
                        .append(field.name())
                        .append(';');
            } else {
                arrays.computeIfAbsent(field.type(), _ -> new ArrayList<>()).add(field);
            }
        }
        arrays.forEach((type, members) -> {
            String array = "fields_" + elements.size();
            line().append(name(type) + "[] " + array + " = new "
                    + (name(type) + "[]").replaceFirst("\\[", "[" + members.size()) + ";");
            for (int index = 0; index < members.size(); index++) {
                elements.put(members.get(index), array + "[" + index + "]");
            }
        });
    }

    private String place(Variable variable) {
        return elements.isEmpty() ? variable.name() : elements.getOrDefault(variable, variable.name());
    }

    /// The characters of the longest method that has been printed.
    int longestMethod() {
        return longestMethod;
    }

    private void block(Block block) {
        open();
        block.statements().forEach(this::statement);
        close();
    }

    private void statement(Statement statement) {
        switch (statement) {
            case Statement.Declare(Variable variable, Code value) -> {
                line();
                declaration(variable);
                expression(" = ", value, ";");
            }
            case Statement.Assign(Variable variable, Code value) -> {
                line().append(place(variable));
                expression(" = ", value, ";");
            }
            case Statement.Evaluate(Code call) -> {
                line();
                expression("", call, ";");
            }
            case Statement.CallOwn(MethodBuilder method) ->
                line().append(method.name()).append("();");
            case Statement.If(Code.Constant constant, Block then, Block otherwise) ->
                (constant.value() != 0 ? then : otherwise).statements().forEach(this::statement);
            case Statement.If(Code condition, Block then, Block otherwise) -> {
                line();
                expression("if (", condition, ")");
                block(then);
                if (!otherwise.statements().isEmpty()) {
                    out.append(" else");
                    block(otherwise);
                }
            }
            case Statement.While(Code condition, Block body) -> {
                line();
                expression("while (", condition, ")");
                block(body);
            }
            case Statement.For(Variable counter, Code limit, Block body) -> {
                line().append("for (");
                declaration(counter);
                out.append(" = 0; ").append(place(counter));
                expression(" < ", limit, "; ");
                out.append(place(counter)).append("++)");
                block(body);
            }
            case Statement.Try(Block body, Variable caught, Code handler) -> {
                line().append("try");
                block(body);
                out.append(" catch (");
                declaration(caught);
                out.append(')');
                open();
                statement(new Statement.Evaluate(handler));
                close();
            }
        }
    }

    private void declaration(Variable variable) {
        if (!fields.contains(variable)) {
            out.append(name(variable.type())).append(' ');
        }
        out.append(place(variable));
    }

    private void expression(String before, Code code, String after) {
        out.append(before);
        expression(code, ANY);
        out.append(after);
    }

    /// Prints `code`, in parentheses unless it binds at least as tightly as `precedence`.
    private void expression(Code code, int precedence) {
        int own = switch (code) {
            case Code.Binary binary -> binary.operator().precedence();
            case Code.Choice _ -> ANY;
            case Code.Convert _, Code.Not _ -> UNARY;
            case Code.Constant constant when constant.value() < 0 -> ANY;
            default -> UNARY + 1;
        };
        if (own < precedence) {
            expression("(", code, ")");
            return;
        }
        switch (code) {
            case Variable variable -> out.append(place(variable));
            case Code.Constant constant -> constant(constant);
            case Code.Binary binary -> {
                expression(binary.left(), binary.operator().isComparison() ? own + 1 : own);
                out.append(' ').append(binary.operator().symbol()).append(' ');
                expression(binary.right(), own + 1);
            }
            case Code.Not not -> {
                out.append('!');
                expression(not.operand(), UNARY);
            }
            case Code.Convert convert -> {
                out.append('(').append(name(convert.type())).append(") ");
                expression(convert.operand(), UNARY);
            }
            case Code.Choice choice -> {
                expression(choice.condition(), ANY + 1);
                out.append(" ? ");
                expression(choice.ifTrue(), ANY + 1);
                out.append(" : ");
                expression(choice.ifFalse(), ANY + 1);
            }
            case Code.Member member -> {
                expression(member.receiver(), UNARY + 1);
                out.append('.').append(member.field().getName());
            }
            case Code.Invoke invoke -> call(invoke);
            case Code.Shared(Class<?> type, Object value) -> {
                out.append("((")
                        .append(name(type))
                        .append(") shared(")
                        .append(shared.size())
                        .append("))");
                shared.add(value);
            }
        }
    }

    private void call(Code.Invoke invoke) {
        Code receiver = invoke.receiver();
        if (receiver != null) {
            expression(receiver, UNARY + 1);
            out.append('.');
        } else if (Modifier.isStatic(invoke.method().getModifiers())) {
            out.append(name(invoke.method().getDeclaringClass())).append('.');
        }
        out.append(invoke.method().getName()).append('(');
        for (int i = 0; i < invoke.arguments().size(); i++) {
            expression(i == 0 ? "" : ", ", invoke.arguments().get(i), "");
        }
        out.append(')');
    }

    private void constant(Code.Constant constant) {
        Class<?> type = constant.type();
        if (type == boolean.class) {
            out.append(constant.value() != 0);
        } else {
            out.append(constant.value())
                    .append(type == long.class ? "L" : type == double.class ? "D" : type == float.class ? "F" : "");
        }
    }

    private String name(Class<?> type) {
        if (type.isArray()) {
            return name(type.componentType()) + "[]";
        }
        String simple = type.getSimpleName();
        if (type.isPrimitive() || type.getPackageName().equals("java.lang")) {
            return simple;
        }
        return type.equals(imports.computeIfAbsent(simple, _ -> type)) ? simple : type.getCanonicalName();
    }

    private StringBuilder line() {
        return out.append('\n').repeat(' ', 4 * depth);
    }

    private void open() {
        out.append(" {");
        depth++;
    }

    private void close() {
        depth--;
        line().append('}');
    }
}
