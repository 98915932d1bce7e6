package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Generator;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A column of a generator in a select list, until [ExtractGenerator] puts the generator below the list.
record GeneratedColumn(Generator generator, Attribute column) implements AnalysisExpr {
    @Override
    public DataType type() {
        return column.type();
    }

    @Override
    public List<Expr> children() {
        return List.of(generator.collection());
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new GeneratedColumn(generator.over(children.getFirst()), column);
    }

    @Override
    public String describe(List<String> children) {
        return column.name() + " of " + children.getFirst();
    }
}
