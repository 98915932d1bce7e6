package dev.ingot.codegen.scan;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.function.KnownFunction;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.text.Fragments;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Has a scan search for the [Fragments] that the patterns of the filter above it require, so that generated code
/// matches only the few strings that hold them.
public final class FragmentPushdown {
    private FragmentPushdown() {}

    /// The filter's input, less some of the rows that the filter would drop.
    public static PhysicalPlan input(PhysicalFilter filter) {
        if (!(filter.input() instanceof PhysicalScan scan)
                || !filter.predicate().isDeterministic()) {
            return filter.input();
        }
        PhysicalScan screened = scan;
        for (int column = 0; column < scan.output().size(); column++) {
            Attribute text = scan.output().get(column);
            Fragments fragments =
                    text.type() == Primitive.STRING ? required(filter.predicate(), text) : Fragments.UNKNOWN;
            if (fragments.isUseful()) {
                screened = screened.filteredBy(
                        new ScanFilter.MayContain(column, Lists.map(fragments.texts(), Bytes::utf8)));
            }
        }
        return screened;
    }

    /// What `text` holds wherever `condition` is true.
    private static Fragments required(Expr condition, Attribute text) {
        return switch (condition) {
            case And(List<Expr> terms) ->
                terms.stream().map(term -> required(term, text)).reduce(Fragments.UNKNOWN, Fragments::and);
            case Or(List<Expr> terms) ->
                terms.stream()
                        .map(term -> required(term, text))
                        .reduce(Fragments::or)
                        .orElseThrow();
            case Call(ScalarFunction function, List<Expr> operands)
            when operands.size() == 2
                    && operands.get(1) instanceof Literal(String pattern, var _)
                    && !condition.canFail() -> required(function, operands.getFirst(), pattern, text);
            default -> Fragments.UNKNOWN;
        };
    }

    private static Fragments required(ScalarFunction function, Expr subject, String pattern, Attribute text) {
        boolean lowered = subject instanceof Call call && KnownFunction.LOWER.matches(call.function());
        if (!(lowered ? subject.children().getFirst() : subject).equals(text)) {
            return Fragments.UNKNOWN;
        }
        return switch (KnownFunction.of(function).orElse(null)) {
            // The text that `contains` looks for holds all that it would as a pattern.
            case LIKE, CONTAINS -> Fragments.ofLike(pattern, lowered);
            case ILIKE -> Fragments.ofLike(pattern, true);
            case RLIKE -> lowered ? Fragments.UNKNOWN : Fragments.ofRegex(pattern);
            case null, default -> Fragments.UNKNOWN;
        };
    }
}
