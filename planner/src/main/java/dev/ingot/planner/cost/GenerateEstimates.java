package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Generate;
import dev.ingot.runtime.function.collection.Constructors;
import dev.ingot.runtime.type.NestedType;
import java.util.List;

/// Estimates what a generator gives. No statistics tell the sizes of collections.
final class GenerateEstimates {
    private static final double USUAL_SIZE = 5;

    private GenerateEstimates() {}

    static Estimate of(Generate generate, Estimate input) {
        double size = Math.max(1, size(generate.generator().collection()));
        double rows = input.rows() * size;
        List<Attribute> output = generate.output();
        int kept = output.size() - generate.generator().output().size();
        return Estimate.byPosition(
                rows,
                output,
                index -> index < kept
                        ? input.of(output.get(index))
                        : ColumnEstimate.ofDistinct(index == kept ? size : rows));
    }

    private static double size(Expr collection) {
        return switch (collection) {
            case Literal(List<?> parts, var type) ->
                (type instanceof NestedType.MapType ? (List<?>) parts.getFirst() : parts).size();
            case Call(var function, List<Expr> parts) when Constructors.listsParts(function) -> parts.size();
            default -> USUAL_SIZE;
        };
    }
}
