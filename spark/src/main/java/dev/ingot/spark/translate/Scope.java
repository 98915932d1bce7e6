package dev.ingot.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.TaggingExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.execution.ScalarSubquery;
import scala.collection.immutable.Seq;

/// Translates the expressions that read some rows. Those that are calls go on to [Functions] and [Conversions].
final class Scope {
    private final Relation rows;
    private final AttributeIds ids;
    private final Optional<String> legacySetting;

    /// By Spark's id of a column, or by the call of a window function.
    private final Map<Object, Expr> known = new HashMap<>();

    Scope(Relation rows, AttributeIds ids, Optional<String> legacySetting) {
        this.rows = rows;
        this.ids = ids;
        this.legacySetting = legacySetting;
    }

    Relation rows() {
        return rows;
    }

    Plan plan() {
        return rows.plan();
    }

    AttributeIds ids() {
        return ids;
    }

    Scope naming(List<? extends NamedExpression> names, List<? extends Expr> values) {
        for (int i = 0; i < names.size(); i++) {
            known.putIfAbsent(names.get(i).exprId(), values.get(i));
        }
        return this;
    }

    void define(WindowExpression call, Expr value) {
        known.put(call, value);
    }

    /// Refuses what a legacy setting may give another meaning.
    void checkDefaultSettings(Expression call) {
        if (legacySetting.isPresent()) {
            throw QueryException.unsupported(call.prettyName() + " with " + legacySetting.get() + " changed");
        }
    }

    /// The elements are expressions, although Java cannot tell that of a [NamedExpression].
    List<Expr> translateAll(Seq<?> expressions) {
        return Lists.map(asJava(expressions), expression -> translate((Expression) expression));
    }

    List<SortOrder> orders(Seq<org.apache.spark.sql.catalyst.expressions.SortOrder> orders) {
        return Lists.map(
                asJava(orders),
                order -> new SortOrder(
                        translate(order.child()), order.isAscending(), order.nullOrdering() instanceof NullsFirst$));
    }

    Expr translate(Expression expression) {
        DataType type = Constants.type(expression.dataType());
        return typed(translate(expression, type), type);
    }

    /// Spark lets structs meet whose fields have other names, and has settings that change the types of results.
    static Expr typed(Expr value, DataType type) {
        if (!value.type().equals(type)) {
            throw QueryException.unsupported("taking " + value.type().sql() + " as " + type.sql());
        }
        return value;
    }

    private Expr translate(Expression expression, DataType type) {
        return switch (expression) {
            case AttributeReference column -> find(column.exprId());
            case WindowExpression call -> find(call);
            case Alias _, TaggingExpression _, DynamicPruningExpression _ -> operand(expression);
            case org.apache.spark.sql.catalyst.expressions.Literal literal -> Constants.of(literal.value(), type);
            // Only the driver meets one, and before it has a value.
            case ScalarSubquery _ -> ids.fresh("subquery", type);
            case org.apache.spark.sql.catalyst.expressions.And _ -> Predicates.and(operands(expression));
            case org.apache.spark.sql.catalyst.expressions.Or _ -> Predicates.or(operands(expression));
            case org.apache.spark.sql.catalyst.expressions.Not _ -> new Not(operand(expression));
            case org.apache.spark.sql.catalyst.expressions.IsNull _ -> new IsNull(operand(expression));
            case IsNotNull _ -> Predicates.isNotNull(operand(expression));
            case org.apache.spark.sql.catalyst.expressions.Coalesce _ -> new Coalesce(alike(operands(expression)));
            case BinaryComparison comparison -> compare(comparison);
            case In _ -> member(operands(expression));
            case InSet set -> {
                Expr value = operand(set);
                yield member(Lists.concat(
                        List.of(value),
                        asJava(set.hset()).stream()
                                .map(candidate -> Constants.of(candidate, value.type()))
                                .toList()));
            }
            case If _, CaseWhen _ -> choose(operands(expression), type);
            case org.apache.spark.sql.catalyst.expressions.Cast cast -> Conversions.cast(cast, type, this);
            default -> Functions.translate(expression, type, this);
        };
    }

    List<Expr> operands(Expression expression) {
        return translateAll(expression.children());
    }

    Expr operand(Expression expression) {
        return translate(expression.children().head());
    }

    private Expr find(Object name) {
        Expr value = known.get(name);
        if (value == null) {
            throw QueryException.unsupported("reading " + name + " from outside the operator's input");
        }
        return value;
    }

    private Expr compare(BinaryComparison comparison) {
        List<Expr> sides = alike(operands(comparison));
        if (comparison instanceof EqualNullSafe) {
            return new NullSafeEqual(sides.getFirst(), sides.getLast());
        }
        CompareOp op = switch (comparison) {
            case EqualTo _ -> CompareOp.EQUAL;
            case LessThan _ -> CompareOp.LESS;
            case LessThanOrEqual _ -> CompareOp.LESS_OR_EQUAL;
            case GreaterThan _ -> CompareOp.GREATER;
            case GreaterThanOrEqual _ -> CompareOp.GREATER_OR_EQUAL;
            default -> throw QueryException.unsupported("the comparison " + comparison.symbol());
        };
        return new Comparison(op, sides.getFirst(), sides.getLast());
    }

    private static Expr member(List<Expr> operands) {
        if (operands.size() == 1 || operands.getFirst().type() instanceof NestedType) {
            throw QueryException.unsupported("IN with an empty list or with nested values");
        }
        return new InList(operands.getFirst(), alike(operands).subList(1, operands.size()));
    }

    /// Conditions and results come by turns, and then perhaps the result of ELSE.
    private static Expr choose(List<Expr> operands, DataType type) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            conditions.add(operands.get(i));
            results.add(typed(operands.get(i + 1), type));
        }
        return new Case(conditions, results, operands.size() % 2 == 1 ? operands.getLast() : Literal.nullOf(type));
    }

    private static List<Expr> alike(List<Expr> values) {
        return Lists.map(values, value -> typed(value, values.getFirst().type()));
    }
}
