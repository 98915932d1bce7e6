package dev.ingot.codegen.expression;

import dev.ingot.codegen.value.Shape;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// The attributes that a pipeline can read so far.
public final class Columns {
    private static final int CALL_WEIGHT = 10;
    private static final int LOOP_WEIGHT = 100;

    private final Map<Attribute, ColumnReader> readers = new HashMap<>();
    private final IdentityHashMap<ColumnReader, List<Object>> screens = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Subtree> subtrees = new IdentityHashMap<>();
    private IdentityHashMap<Expr, Shape> shapes = new IdentityHashMap<>();
    private int synthetic;

    public void bind(Attribute attribute, ColumnReader reader) {
        if (readers.put(attribute, reader) != null) {
            forgetShapes();
        }
    }

    /// Binds an attribute to an expression, which is computed wherever the attribute is first needed.
    public void bind(Attribute attribute, Expr value) {
        bind(attribute, computed(value));
    }

    /// Computes an expression in the shape that it has now, even if more becomes known of its inputs later.
    public ColumnReader computed(Expr value) {
        Shape shape = shape(value);
        return new ColumnReader(shape, weight(value), row -> row.evaluate(value, shape));
    }

    /// A new attribute, for a value that the plan has no name for.
    public Attribute add(ColumnReader reader) {
        Attribute attribute = new Attribute(--synthetic, "", reader.shape().type());
        bind(attribute, reader);
        return attribute;
    }

    public ColumnReader reader(Attribute attribute) {
        ColumnReader reader = readers.get(attribute);
        if (reader == null) {
            throw new QueryException(SqlState.ENGINE_BUG, "no operator below produces " + attribute);
        }
        return reader;
    }

    /// Notes that every row's value of an attribute is among the keys of a join's build side.
    public void noteScreened(Attribute attribute, Object build) {
        screens.computeIfAbsent(reader(attribute), _ -> new ArrayList<>()).add(build);
    }

    public boolean isScreened(Attribute attribute, Object build) {
        return screens.getOrDefault(reader(attribute), List.of()).contains(build);
    }

    /// Whether its operands' ranges prove that an operator or a cast is plain arithmetic on their unscaled values.
    public boolean isPlainMath(Invocation math) {
        return InlineMath.plan(math, Lists.map(math.children(), this::shape)).isPresent();
    }

    public Shape shape(Expr expr) {
        Shape shape = shapes.get(expr);
        if (shape == null) {
            shape = Shapes.of(expr, this);
            shapes.put(expr, shape);
        }
        return shape;
    }

    private void forgetShapes() {
        if (!shapes.isEmpty()) {
            shapes = new IdentityHashMap<>();
        }
    }

    Subtree subtree(Expr expr) {
        Subtree subtree = subtrees.get(expr);
        if (subtree == null) {
            subtree = Subtree.of(expr, Lists.map(expr.children(), this::subtree));
            subtrees.put(expr, subtree);
        }
        return subtree;
    }

    /// Roughly how much work an expression is, with the columns that are computed for it.
    public int weight(Expr expr) {
        if (expr instanceof Attribute attribute) {
            return reader(attribute).weight();
        }
        int weight = loops(expr) ? LOOP_WEIGHT : expr instanceof Call ? CALL_WEIGHT : 1;
        for (Expr child : expr.children()) {
            weight += weight(child);
        }
        return weight;
    }

    /// Whether its work grows with the size of a nested value.
    private static boolean loops(Expr expr) {
        return expr instanceof HigherOrder
                || (expr instanceof Invocation call
                        && !Access.takesConstantTime(call.function())
                        && (expr.type() instanceof NestedType
                                || Lists.any(call.children(), operand -> operand.type() instanceof NestedType)));
    }

    /// Notes that rows no longer come in the source's order.
    public void forgetOrder() {
        forgetShapes();
        readers.replaceAll((_, reader) ->
                reader.shape().ascending() ? reader.as(reader.shape().unordered()) : reader);
    }
}
