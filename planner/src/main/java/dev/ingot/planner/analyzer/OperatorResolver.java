package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// Gives an operator its typed node.
record OperatorResolver(ExpressionResolver resolver, TypeCoercion coercion) {
    private static final Set<Operator> ROW_EQUALITIES =
            EnumSet.of(Operator.IN, Operator.EQUAL, Operator.NOT_EQUAL, Operator.NULL_SAFE_EQUAL);

    Expr resolve(UnresolvedOperator node) {
        if (isRow(node)) {
            return new NestedConstructors(resolver).struct(node.children());
        }
        if (ROW_EQUALITIES.contains(node.operator()) && Lists.all(node.children(), OperatorResolver::isRow)) {
            return resolver.resolve(compareRows(node));
        }
        List<Expr> operands = resolver.resolveAll(node.children());
        String symbol = node.operator().symbol();
        Expr first = operands.getFirst();
        return switch (node.operator()) {
            case ADD -> arithmetic(ArithmeticOp.ADD, operands);
            case SUBTRACT -> arithmetic(ArithmeticOp.SUBTRACT, operands);
            case MULTIPLY -> arithmetic(ArithmeticOp.MULTIPLY, operands);
            case DIVIDE -> arithmetic(ArithmeticOp.DIVIDE, operands);
            case INTEGRAL_DIVIDE -> arithmetic(ArithmeticOp.INTEGRAL_DIVIDE, operands);
            case REMAINDER -> arithmetic(ArithmeticOp.REMAINDER, operands);
            case NEGATE -> coercion.call("negative", operands);
            case UNARY_PLUS -> coercion.call("positive", operands);
            case BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> coercion.call(symbol, operands);
            case SHIFT_LEFT -> coercion.call("shiftleft", operands);
            case SHIFT_RIGHT -> coercion.call("shiftright", operands);
            case SHIFT_RIGHT_UNSIGNED -> coercion.call("shiftrightunsigned", operands);
            case EQUAL -> comparison(CompareOp.EQUAL, operands);
            case NOT_EQUAL -> comparison(CompareOp.NOT_EQUAL, operands);
            case LESS -> comparison(CompareOp.LESS, operands);
            case LESS_OR_EQUAL -> comparison(CompareOp.LESS_OR_EQUAL, operands);
            case GREATER -> comparison(CompareOp.GREATER, operands);
            case GREATER_OR_EQUAL -> comparison(CompareOp.GREATER_OR_EQUAL, operands);
            case NULL_SAFE_EQUAL -> {
                List<Expr> pair = coercion.forComparison(symbol, first, operands.get(1));
                yield new NullSafeEqual(pair.get(0), pair.get(1));
            }
            case AND -> Predicates.and(truthValues(symbol, operands));
            case OR -> Predicates.or(truthValues(symbol, operands));
            case NOT -> new Not(truthValues(symbol, operands).getFirst());
            case IS_NULL -> new IsNull(first);
            case IS_NOT_NULL -> Predicates.isNotNull(first);
            case IN -> {
                List<Expr> values = coercion.toComparable(symbol, operands);
                yield new InList(values.getFirst(), values.subList(1, values.size()));
            }
            case LIKE -> coercion.call("like", operands);
            case CASE -> caseWhen(operands);
            case ROW -> throw new IllegalStateException("a row is resolved as a struct");
        };
    }

    private Expr arithmetic(ArithmeticOp op, List<Expr> operands) {
        return coercion.arithmetic(op, operands.get(0), operands.get(1));
    }

    private Expr comparison(CompareOp op, List<Expr> operands) {
        List<Expr> pair = coercion.forComparison(op.symbol(), operands.get(0), operands.get(1));
        return new Comparison(op, pair.get(0), pair.get(1));
    }

    private List<Expr> truthValues(String operator, List<Expr> operands) {
        return Lists.map(operands, operand -> coercion.implicitCast(operator, operand, Primitive.BOOLEAN));
    }

    private Expr caseWhen(List<Expr> operands) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            DataType type = operands.get(i).type();
            if (type != Primitive.BOOLEAN && type != Primitive.VOID) {
                throw new QueryException(SqlState.TYPE_MISMATCH, "a condition must be BOOLEAN, not " + type.sql());
            }
            conditions.add(coercion.cast(operands.get(i), Primitive.BOOLEAN));
            results.add(operands.get(i + 1));
        }
        results.add(operands.size() % 2 == 1 ? operands.getLast() : Literal.nullOf(Primitive.VOID));
        List<Expr> converted = coercion.toCommonType("CASE", results);
        return new Case(conditions, converted.subList(0, conditions.size()), converted.getLast());
    }

    private static boolean isRow(Expr expr) {
        return expr instanceof UnresolvedOperator node && node.operator() == Operator.ROW;
    }

    /// Spark compares rows as structs, in which NULL equals NULL. Field by field, they can be the keys of a join.
    private static Expr compareRows(UnresolvedOperator node) {
        Operator operator = node.operator();
        List<Expr> fields = node.children().getFirst().children();
        List<Expr> matches = new ArrayList<>();
        for (Expr candidate : node.children().subList(1, node.children().size())) {

            if (candidate.children().size() != fields.size()) {
                throw new QueryException(SqlState.TYPE_MISMATCH, "rows of different lengths cannot be compared");
            }
            List<Expr> equalities = new ArrayList<>();
            for (Expr field : candidate.children()) {
                equalities.add(new UnresolvedOperator(
                        Operator.NULL_SAFE_EQUAL, List.of(fields.get(equalities.size()), field), node.span()));
            }
            matches.add(new UnresolvedOperator(Operator.AND, equalities, node.span()));
        }
        return new UnresolvedOperator(
                operator == Operator.NOT_EQUAL ? Operator.NOT : Operator.OR, matches, node.span());
    }
}
