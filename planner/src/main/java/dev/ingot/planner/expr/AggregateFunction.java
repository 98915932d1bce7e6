package dev.ingot.planner.expr;

/// The aggregates that have a state of their own, and [#AVG], which the optimizer rewrites into them.
public enum AggregateFunction {
    /// The rows in which no argument is NULL; with no arguments, all rows.
    COUNT,
    /// Adds integers and decimals exactly and floating-point values as doubles. The call's type bounds the total: a
    /// partial sum of BIGINT may be typed DECIMAL(38,0) so that it cannot overflow. The scale is the argument's.
    SUM,
    AVG,
    MIN,
    MAX,
    /// The value of any one row, NULL or not.
    ANY_VALUE
}
