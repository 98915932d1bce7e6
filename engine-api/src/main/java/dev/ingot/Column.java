package dev.ingot;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression for a [DataFrame], which [Functions] starts. Immutable.
///
/// Wherever an operand is an `Object`, it is a column or else a value for [Functions#lit].
public final class Column {
    /// A plan that was built has no text to point into.
    static final Span NOWHERE = new Span(0, 0);

    private final SortOrder order;
    private final @Nullable String alias;

    Column(Expr expr) {
        this(new SortOrder(expr, true, true), null);
    }

    private Column(SortOrder order, @Nullable String alias) {
        this.order = order;
        this.alias = alias;
    }

    /// Names the column of a result.
    public Column as(String name) {
        return new Column(order, name);
    }

    /// `this + other`.
    public Column plus(@Nullable Object other) {
        return binary(Operator.ADD, other);
    }

    /// `this - other`.
    public Column minus(@Nullable Object other) {
        return binary(Operator.SUBTRACT, other);
    }

    /// `this * other`.
    public Column multiply(@Nullable Object other) {
        return binary(Operator.MULTIPLY, other);
    }

    /// `this / other`.
    public Column divide(@Nullable Object other) {
        return binary(Operator.DIVIDE, other);
    }

    /// `this % other`.
    public Column mod(@Nullable Object other) {
        return binary(Operator.REMAINDER, other);
    }

    /// `this = other`.
    public Column equalTo(@Nullable Object other) {
        return binary(Operator.EQUAL, other);
    }

    /// `this <> other`.
    public Column notEqual(@Nullable Object other) {
        return binary(Operator.NOT_EQUAL, other);
    }

    /// `this <=> other`.
    public Column eqNullSafe(@Nullable Object other) {
        return binary(Operator.NULL_SAFE_EQUAL, other);
    }

    /// `this < other`.
    public Column lt(@Nullable Object other) {
        return binary(Operator.LESS, other);
    }

    /// `this <= other`.
    public Column leq(@Nullable Object other) {
        return binary(Operator.LESS_OR_EQUAL, other);
    }

    /// `this > other`.
    public Column gt(@Nullable Object other) {
        return binary(Operator.GREATER, other);
    }

    /// `this >= other`.
    public Column geq(@Nullable Object other) {
        return binary(Operator.GREATER_OR_EQUAL, other);
    }

    /// `this AND other`.
    public Column and(Column other) {
        return chain(Operator.AND, other);
    }

    /// `this OR other`.
    public Column or(Column other) {
        return chain(Operator.OR, other);
    }

    /// `this IS NULL`.
    public Column isNull() {
        return apply(Operator.IS_NULL, List.of(expr()));
    }

    /// `this IS NOT NULL`.
    public Column isNotNull() {
        return apply(Operator.IS_NOT_NULL, List.of(expr()));
    }

    /// `this IN (candidates)`, which is false if there are none.
    public Column isin(@Nullable Object... candidates) {
        return candidates.length == 0
                ? Functions.lit(false)
                : apply(Operator.IN, Lists.concat(List.of(expr()), exprs(candidates)));
    }

    /// `this BETWEEN low AND high`.
    public Column between(@Nullable Object low, @Nullable Object high) {
        return Functions.call("between", this, low, high);
    }

    /// `this LIKE pattern`.
    public Column like(String pattern) {
        return binary(Operator.LIKE, pattern);
    }

    /// `this RLIKE pattern`.
    public Column rlike(String pattern) {
        return Functions.call("rlike", this, pattern);
    }

    /// `startswith(this, prefix)`.
    public Column startsWith(Object prefix) {
        return Functions.call("startswith", this, prefix);
    }

    /// `endswith(this, suffix)`.
    public Column endsWith(Object suffix) {
        return Functions.call("endswith", this, suffix);
    }

    /// `contains(this, part)`.
    public Column contains(Object part) {
        return Functions.call("contains", this, part);
    }

    /// `CAST(this AS type)`, with the type as SQL spells it.
    public Column cast(String type) {
        if (!(Functions.expr("CAST(NULL AS " + type + ")").expr() instanceof UnresolvedCast cast)) {
            throw new IllegalArgumentException("not a type: " + type);
        }
        return new Column(cast.withChildren(List.of(expr())));
    }

    /// Adds a branch to what [Functions#when] began.
    public Column when(Column condition, @Nullable Object value) {
        return continueCase(exprs(condition, value));
    }

    /// Ends what [Functions#when] began.
    public Column otherwise(@Nullable Object value) {
        return continueCase(exprs(new @Nullable Object[] {value}));
    }

    /// This aggregate or window function, over a window.
    public Column over(Window window) {
        if (!(expr() instanceof UnresolvedFunction call)) {
            throw new IllegalStateException("only the call of a function takes a window, not " + this);
        }
        return new Column(window.around(call));
    }

    /// Sorts upwards, with NULLs first.
    public Column asc() {
        return sorted(true, true);
    }

    /// Sorts upwards, with NULLs last.
    public Column ascNullsLast() {
        return sorted(true, false);
    }

    /// Sorts downwards, with NULLs last.
    public Column desc() {
        return sorted(false, false);
    }

    /// Sorts downwards, with NULLs first.
    public Column descNullsFirst() {
        return sorted(false, true);
    }

    @Override
    public String toString() {
        return new ExprPrinter().print(expr()) + (alias == null ? "" : " AS " + alias);
    }

    Expr expr() {
        return order.key();
    }

    SortOrder order() {
        return order;
    }

    UnresolvedSelect.Item item() {
        return new UnresolvedSelect.Item(expr(), alias);
    }

    static List<Expr> exprs(@Nullable Object... operands) {
        return Arrays.stream(operands)
                .map(operand -> Functions.lit(operand).expr())
                .toList();
    }

    static Column apply(Operator operator, List<Expr> operands) {
        return new Column(new UnresolvedOperator(operator, operands, NOWHERE));
    }

    private Column binary(Operator operator, @Nullable Object other) {
        return apply(operator, exprs(this, other));
    }

    /// A chain is one node, as the parser makes it, so its length costs no stack.
    private Column chain(Operator operator, Column other) {
        List<Expr> terms = expr() instanceof UnresolvedOperator earlier && earlier.operator() == operator
                ? earlier.children()
                : List.of(expr());
        return apply(operator, Lists.concat(terms, List.of(other.expr())));
    }

    private Column continueCase(List<Expr> more) {
        if (!(expr() instanceof UnresolvedOperator choice
                && choice.operator() == Operator.CASE
                && choice.children().size() % 2 == 0)) {
            throw new IllegalStateException("this can only follow when(), not " + this);
        }
        return apply(Operator.CASE, Lists.concat(choice.children(), more));
    }

    private Column sorted(boolean ascending, boolean nullsFirst) {
        return new Column(new SortOrder(expr(), ascending, nullsFirst), alias);
    }
}
