package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Tree;
import java.util.List;
import java.util.function.UnaryOperator;

/// A logical operator and its inputs.
public sealed interface Plan extends Tree<Plan>
        permits Scan,
                Values,
                Filter,
                Project,
                Join,
                Aggregate,
                Window,
                Expand,
                Generate,
                Union,
                Sort,
                Limit,
                Shared,
                Recursion,
                AnalysisPlan {
    List<Attribute> output();

    /// This operator with `rewrite` applied to the root of each of its own expressions. Its inputs are untouched.
    Plan mapExpressions(UnaryOperator<Expr> rewrite);
}
