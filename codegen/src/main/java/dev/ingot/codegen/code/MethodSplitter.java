package dev.ingot.codegen.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/// Moves runs of statements out of large methods. HotSpot never compiles a method above 8,000 bytes, and stops
/// inlining into one once that much has been inlined, which happens far sooner.
final class MethodSplitter {
    /// The most expression nodes in a block. A node is about three bytes of bytecode.
    private static final int BLOCK_LIMIT = 900;
    private static final int STATEMENT_SIZE = 2;

    private final ClassBuilder owner;

    private MethodSplitter(ClassBuilder owner) {
        this.owner = owner;
    }

    /// Splits `methods`, which gains the new ones, and returns the locals that must now be fields.
    static Set<Variable> split(ClassBuilder owner, List<MethodBuilder> methods) {
        MethodSplitter splitter = new MethodSplitter(owner);
        int count = methods.size();
        for (int i = 0; i < count; i++) {
            splitter.shrink(methods.get(i).body());
        }
        Set<Variable> shared = new LinkedHashSet<>();
        if (methods.size() > count) {
            Map<Variable, String> firstUser = new HashMap<>();
            for (MethodBuilder method : methods) {
                forEachVariable(method.body(), variable -> {
                    if (!method.name().equals(firstUser.computeIfAbsent(variable, _ -> method.name()))) {
                        shared.add(variable);
                    }
                });
            }
        }
        return shared;
    }

    /// Brings a block within the limit, innermost blocks first, and returns its size.
    private int shrink(Block block) {
        List<Statement> statements = block.statements();
        int[] sizes = new int[statements.size()];
        int total = 0;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = STATEMENT_SIZE;
            for (Code code : statements.get(i).code()) {
                sizes[i] += size(code);
            }
            for (Block inner : statements.get(i).blocks()) {
                sizes[i] += shrink(inner);
            }
            total += sizes[i];
        }
        if (total <= BLOCK_LIMIT) {
            return total;
        }
        List<Statement> calls = new ArrayList<>();
        for (int from = 0, to; from < sizes.length; from = to) {
            int size = sizes[from];
            for (to = from + 1; to < sizes.length && size + sizes[to] <= BLOCK_LIMIT; to++) {
                size += sizes[to];
            }
            MethodBuilder part = owner.method("part");
            part.body().statements().addAll(statements.subList(from, to));
            calls.add(new Statement.CallOwn(part));
        }
        statements.clear();
        statements.addAll(calls);
        return shrink(block);
    }

    private static int size(Code code) {
        int size = 1;
        for (Code operand : code.operands()) {
            size += size(operand);
        }
        return size;
    }

    private static void forEachVariable(Block block, Consumer<Variable> visit) {
        for (Statement statement : block.statements()) {
            statement.code().forEach(code -> forEachVariable(code, visit));
            statement.blocks().forEach(inner -> forEachVariable(inner, visit));
        }
    }

    private static void forEachVariable(Code code, Consumer<Variable> visit) {
        if (code instanceof Variable variable) {
            visit.accept(variable);
        }
        code.operands().forEach(operand -> forEachVariable(operand, visit));
    }
}
