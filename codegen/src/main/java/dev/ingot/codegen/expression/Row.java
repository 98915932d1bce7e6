package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.runtime.exec.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The current row, at one place in a generated method. It remembers what has been computed in its block and in
/// those around it, which is how common subexpressions are found without ever leaving a guard.
public final class Row {
    /// What all the rows of one method share.
    ///
    /// @param context gives the thread's [FunctionContext]
    public record Site(Program program, MethodBuilder method, Columns columns, Supplier<Code> context) {}

    private final Site site;
    private final Block block;
    private final @Nullable Row outer;
    private final Map<Object, Code> codes = new HashMap<>();
    private final Map<Subtree, SqlValue> values = new HashMap<>();

    private List<LambdaVariable> parameters = List.of();

    public Row(Site site, Block block) {
        this(site, block, null);
    }

    private Row(Site site, Block block, @Nullable Row outer) {
        this.site = site;
        this.block = block;
        this.outer = outer;
    }

    public Block block() {
        return block;
    }

    public Program program() {
        return site.program();
    }

    public Columns columns() {
        return site.columns();
    }

    /// This row within a block that lies inside its own.
    public Row in(Block inner) {
        return new Row(site, inner, this);
    }

    /// This row within a lambda's body, where each parameter has the value at its place.
    Row in(Block body, List<LambdaVariable> parameters, List<SqlValue> arguments) {
        Row inner = in(body);
        inner.parameters = parameters;
        for (int index = 0; index < parameters.size(); index++) {
            inner.values.put(columns().subtree(parameters.get(index)), arguments.get(index));
        }
        return inner;
    }

    /// This row where `condition` holds.
    public Row when(Code condition) {
        return condition.equals(Code.TRUE) ? this : in(block.when(condition));
    }

    public SqlValue evaluate(Expr expr) {
        Subtree subtree = columns().subtree(expr);
        for (Row scope = this; scope != null; scope = scope.outer) {
            SqlValue known = scope.values.get(subtree);
            if (known != null) {
                return known;
            }
            if (!scope.parameters.isEmpty() && expr.exists(scope.parameters::contains)) {
                break; // further out, the same variables belong to another lambda
            }
        }
        Cancellation.poll();
        SqlValue value = ExprCompiler.compile(expr, this).let(block, "value");
        if (subtree.deterministic()) {
            values.put(subtree, value);
        }
        return value;
    }

    /// Evaluates an expression into the form of `shape`, which must hold all of its values.
    public SqlValue evaluate(Expr expr, Shape shape) {
        return Conversions.convert(this, evaluate(expr), shape);
    }

    public Code test(Expr predicate) {
        return evaluate(predicate).isTrue();
    }

    /// A local that is computed at most once for this row under `key`.
    public Code once(Object key, String hint, Supplier<Code> compute) {
        for (Row scope = this; scope != null; scope = scope.outer) {
            Code known = scope.codes.get(key);
            if (known != null) {
                return known;
            }
        }
        Code code = block.let(hint, compute.get());
        define(key, code);
        return code;
    }

    /// Settles what [#once] gives for `key` in this scope.
    public void define(Object key, Code code) {
        codes.put(key, code);
    }

    /// A parameter or a field, read once before the method's loop.
    public Code invariant(String hint, Code value) {
        return site.method().invariant(hint, value);
    }

    public Code parameter(String hint, long value) {
        return invariant(hint, program().number(value));
    }

    /// The value, with a string's bytes copied unless they last until the query ends.
    public SqlValue keep(SqlValue value) {
        if (value.shape().form() != Form.BYTES || value.shape().stable()) {
            return value;
        }
        Code copy = Code.call(
                Support.class, "keep", invariant("strings", program().keptStrings()), value.first(), value.second());
        return new SqlValue(
                value.shape().asStable(),
                value.isNull(),
                block.let("kept", value.isNull().choose(Code.ofLong(0), copy)),
                value.second());
    }

    Code context() {
        return invariant("context", site.context().get());
    }
}
