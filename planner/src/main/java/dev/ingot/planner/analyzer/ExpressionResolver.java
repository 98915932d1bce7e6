package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedExpr;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/// Resolves the expressions of one clause, operands first. An error gets the place of the smallest part that has it.
///
/// @param scopes where a column is looked for, in order, before the queries around this one
/// @param rows the columns that an aggregate or `*` reads
record ExpressionResolver(Environment environment, List<Scope> scopes, Clause clause, Scope rows, ResolutionLog log) {
    ExpressionResolver(Environment environment, List<Scope> scopes, Clause clause) {
        this(
                environment,
                scopes,
                clause,
                scopes.isEmpty() ? new Scope(List.of(), environment.names()) : scopes.getFirst(),
                new ResolutionLog());
    }

    Expr resolve(Expr expr) {
        if (!(expr instanceof UnresolvedExpr unresolved)) {
            return expr;
        }
        environment.analysis().countSteps(1);
        try {
            Expr resolved = switch (unresolved) {
                case UnresolvedColumn column -> column(column);
                case UnresolvedOperator operator -> new OperatorResolver(this, coercion()).resolve(operator);
                case UnresolvedFunction call
                when isOuterAggregate(call) ->
                    Objects.requireNonNull(environment.outer()).aggregate(call);
                case UnresolvedFunction call -> new FunctionResolver(this, coercion()).resolve(call);
                case UnresolvedWindow window -> new WindowResolver(this, window).resolve();
                case UnresolvedSubquery subquery -> new SubqueryResolver(this).resolve(subquery);
                case UnresolvedCast cast ->
                    cast.orNull()
                            ? coercion().tryCast(resolve(cast.operand()), cast.target())
                            : coercion().explicitCast(resolve(cast.operand()), cast.target());
                case UnresolvedParameter marker ->
                    environment.analysis().catalog().argument(marker);
                case NestedSyntax syntax -> new NestedAccess(this).resolve(syntax);
                case TypedLiteral literal -> DateTimeLiterals.read(literal, environment);
                case UnresolvedStar _ -> throw new QueryException(AnalysisErrors.INVALID_USE, "* cannot stand here");
            };
            log.record(unresolved, resolved);
            return resolved;
        } catch (QueryException e) {
            throw e.at(unresolved.span());
        }
    }

    List<Expr> resolveAll(List<Expr> exprs) {
        return Lists.map(exprs, this::resolve);
    }

    /// @param clauseSpan the place to blame if the condition has none of its own
    Expr condition(Expr condition, Span clauseSpan) {
        Expr resolved = resolve(condition);
        // Spark casts the condition of HAVING, and no other.
        boolean converts = clause == Clause.HAVING && Casts.isExplicit(resolved.type(), Primitive.BOOLEAN);
        if (!converts && resolved.type() != Primitive.BOOLEAN && resolved.type() != Primitive.VOID) {
            SqlState state = switch (clause) {
                case JOIN -> AnalysisErrors.INVALID_EXPRESSION;
                case AGGREGATE_FILTER -> AnalysisErrors.MISPLACED_AGGREGATE;
                default -> SqlState.TYPE_MISMATCH;
            };
            throw new QueryException(
                            state,
                            clause.text() + " must be BOOLEAN, not "
                                    + resolved.type().sql())
                    .at(condition instanceof UnresolvedExpr unresolved ? unresolved.span() : clauseSpan);
        }
        return coercion().cast(resolved, Primitive.BOOLEAN);
    }

    /// The resolver for what an aggregate reads from each row.
    ExpressionResolver forRows(Clause inner) {
        return new ExpressionResolver(environment, List.of(rows), inner, rows, log);
    }

    private boolean isOuterAggregate(UnresolvedFunction call) {
        if (environment.outer() == null || !AggregateResolver.resolves(call.name(), environment)) {
            return false;
        }
        List<UnresolvedColumn> columns = columnsIn(call);
        return !columns.isEmpty()
                && !Lists.any(columns, this::isLocal)
                && !call.exists(part -> part instanceof UnresolvedStar
                        || part instanceof UnresolvedSubquery
                        || part instanceof Attribute);
    }

    /// The names in an expression that are not parameters of its lambdas.
    private List<UnresolvedColumn> columnsIn(Expr expr) {
        if (expr instanceof UnresolvedColumn column) {
            return List.of(column);
        }
        List<String> parameters = expr instanceof NestedSyntax.Lambda lambda ? lambda.parameters() : List.of();
        return Lists.filter(
                Lists.flatMap(expr.children(), this::columnsIn),
                column -> !Lists.any(
                        parameters,
                        name -> environment.names().same(name, column.parts().getFirst())));
    }

    private boolean isLocal(UnresolvedColumn column) {
        List<Scope> local = Lists.concat(List.of(rows), scopes);
        return OuterScope.findIn(local, column) != null
                || NestedAccess.start(column, local).isPresent()
                || FunctionResolver.withoutParentheses(column).isPresent();
    }

    TypeCoercion coercion() {
        return environment.coercion();
    }

    /// A function without parentheses, such as `current_date`, yields to a column of the input, but not to an outer
    /// query's, nor to an alias before the select list is complete.
    private Expr column(UnresolvedColumn column) {
        Optional<UnresolvedFunction> bare = FunctionResolver.withoutParentheses(column);
        boolean hidesAliases = bare.isPresent() && (clause == Clause.SELECT || clause == Clause.GROUP_BY);
        Attribute found = OuterScope.findIn(hidesAliases ? List.of(rows) : scopes, column);
        if (found != null) {
            if (clause.allowsAggregates()) {
                log.recordUngrouped(found, column.span());
            }
            return found;
        }
        if (bare.isPresent()) {
            return resolve(bare.get());
        }
        Optional<Expr> field = new NestedAccess(this).path(column, scopes);
        if (field.isPresent()) {
            return field.get();
        }
        OuterScope outer = environment.outer();
        found = outer == null ? null : outer.find(column);
        if (found != null) {
            return found;
        }

        List<Scope> visible = outer == null ? scopes : Lists.concat(scopes, outer.allScopes());
        return new NestedAccess(this)
                .path(column, visible)
                .orElseThrow(() -> AnalysisErrors.unknownColumn(column, "", visible));
    }
}
