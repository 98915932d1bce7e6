package dev.ingot;

import java.util.List;

/// A condition that a query has pushed down to a [TableProvider]. Values are of the class that [QueryResult#value]
/// gives for the column. Strings are ordered by code point, and NaN is the greatest number. A NULL passes only
/// [IsNull].
public sealed interface ColumnFilter {
    /// The name of the column that is tested.
    String column();

    /// How a column's value stands to a constant.
    enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL
    }

    /// `column operator value`.
    record Compare(String column, Operator operator, Object value) implements ColumnFilter {}

    /// `column IN (values)`.
    record In(String column, List<Object> values) implements ColumnFilter {}

    /// `startswith(column, prefix)`.
    record StartsWith(String column, String prefix) implements ColumnFilter {}

    /// `column IS NULL`.
    record IsNull(String column) implements ColumnFilter {}

    /// `column IS NOT NULL`.
    record IsNotNull(String column) implements ColumnFilter {}
}
