package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// `input LATERAL VIEW [OUTER] call table AS columns`.
///
/// @param columns empty to keep the generator's own names
public record UnresolvedLateralView(
        Plan input,
        UnresolvedFunction call,
        boolean outer,
        @Nullable String table,
        List<String> columns) implements UnaryUnresolvedPlan {
    public static final Set<String> GENERATORS = Set.of(
            "explode",
            "explode_outer",
            "posexplode",
            "posexplode_outer",
            "inline",
            "inline_outer",
            "stack",
            "json_tuple");

    /// A lateral join with a generator, as a view, which needs no join. An outer one must have no condition.
    public static Optional<Plan> standingFor(UnresolvedJoin join) {
        SubqueryAlias alias = join.right() instanceof SubqueryAlias aliased ? aliased : null;
        boolean outer = join.type() == JoinType.LEFT_OUTER;
        if (!((alias == null ? join.right() : alias.input()) instanceof UnresolvedTableFunction function)
                || !GENERATORS.contains(function.name())
                || !(join.criteria() instanceof UnresolvedJoin.On(Expr condition))
                || (outer && !condition.equals(Literal.TRUE))) {
            return Optional.empty();
        }
        Plan view = new UnresolvedLateralView(
                join.left(),
                new UnresolvedFunction(function.name(), function.arguments(), function.span()),
                outer,
                alias == null ? null : alias.alias(),
                alias == null ? List.of() : alias.columns());
        return Optional.of(condition.equals(Literal.TRUE) ? view : new UnresolvedFilter(view, condition, join.span()));
    }

    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedLateralView(input, call, outer, table, columns);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedLateralView(input, (UnresolvedFunction) call.mapChildren(rewrite), outer, table, columns);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedLateralView " + (outer ? "outer " : "") + printer.apply(call);
    }
}
