package dev.ingot.codegen.operator;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.pipeline.Feed;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.PhysicalExpand;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Gives a batch once for each projection of an expand. The rows stay where they are, and each output is a CASE on
/// the projection's number.
public final class Expansion extends Feed {
    /// The number of the current projection.
    public long projection;

    private final int projections;

    private Expansion(int projections) {
        this.projections = projections;
        projection = projections;
    }

    public static void apply(PipelineBuilder pipeline, PhysicalExpand expand) {
        int projections = expand.projections().size();
        Code feed = pipeline.feed(Expansion.class, _ -> new Expansion(projections));
        pipeline.batch().run(feed.invoke("begin", pipeline.selection(), pipeline.count()));
        pipeline.multiply(feed, projections, null);
        pipeline.columns().forgetOrder();

        Shape shape = Shape.integer(Primitive.INT, new Range(0, projections));
        Attribute number = pipeline.columns()
                .add(new ColumnReader(
                        shape,
                        row -> new SqlValue(
                                shape, Code.FALSE, row.invariant("projection", feed.member("projection")))));
        List<Assignment> outputs = new ArrayList<>();
        for (int column = 0; column < expand.output().size(); column++) {
            outputs.add(new Assignment(expand.output().get(column), choice(expand, column, number)));
        }
        Projections.apply(pipeline, outputs);
    }

    public void begin(long rows, int rowCount) {
        selection = rows;
        count = rowCount;
        projection = -1;
    }

    @Override
    public boolean advance() {
        projection = Math.min(projection + 1, projections);
        return projection < projections;
    }

    private static Expr choice(PhysicalExpand expand, int column, Attribute number) {
        Map<Expr, List<Expr>> numbersByValue = new LinkedHashMap<>();
        for (int i = 0; i < expand.projections().size(); i++) {
            numbersByValue
                    .computeIfAbsent(expand.projections().get(i).get(column), _ -> new ArrayList<>())
                    .add(new Literal(i, Primitive.INT));
        }
        List<Expr> values = new ArrayList<>(numbersByValue.keySet());
        Expr last = values.removeLast();
        numbersByValue.remove(last);
        return values.isEmpty()
                ? last
                : new Case(
                        Lists.map(List.copyOf(numbersByValue.values()), numbers -> new InList(number, numbers)),
                        values,
                        last);
    }
}
