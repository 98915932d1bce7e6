package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parameter.Parameter;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.CallOperand;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.function.Operators;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/// Builds operations on resolved operands, casting each to the type that the operation needs.
record TypeCoercion(ZoneId zone) {
    /// These size an integer beside a decimal as operators do: by its digits only if it is written as a literal.
    private static final Set<String> SIZED_AS_OPERATORS =
            Set.of("pmod", "try_add", "try_subtract", "try_multiply", "try_divide", "try_mod");

    Expr cast(Expr value, DataType type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (value instanceof Literal(Object constant, DataType from) && from == Primitive.VOID) {
            return new Literal(constant, type);
        }
        ScalarFunction conversion = Casts.bind(value.type(), type, zone);
        // A cast that may fail would keep its predicate from being pushed down, unless it is folded.
        return new Cast(
                value instanceof Parameter parameter && conversion.has(ScalarFunction.Trait.CAN_FAIL)
                        ? parameter.require()
                        : value,
                conversion);
    }

    /// A literal that has been cast is a literal no more, even of its own type: see [#besideDecimal].
    Expr explicitCast(Expr value, DataType type) {
        return value instanceof Literal && type.isIntegral()
                ? new Cast(value, Casts.bind(value.type(), type, zone))
                : cast(value, type);
    }

    Expr tryCast(Expr value, DataType type) {
        return value.type().equals(type)
                ? explicitCast(value, type)
                : new Cast(value, Casts.bindTry(value.type(), type, zone));
    }

    List<Expr> castEach(List<Expr> values, List<DataType> types) {
        List<Expr> converted = new ArrayList<>(values.size());
        for (Expr value : values) {
            converted.add(cast(value, types.get(converted.size())));
        }
        return Collections.unmodifiableList(converted);
    }

    /// @throws QueryException unless a function may convert its operand so without being asked
    Expr implicitCast(String operator, Expr value, DataType type) {
        if (!Casts.isImplicit(value.type(), type)) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "\"" + operator + "\" needs " + type.sql() + ", not "
                            + value.type().sql());
        }
        return cast(value, type);
    }

    List<Expr> toCommonType(String operator, List<Expr> values) {
        DataType common = CommonTypes.require(operator, values);
        return Lists.map(values, value -> cast(value, common));
    }

    List<Expr> forComparison(String operator, Expr left, Expr right) {
        if (right instanceof Parameter && left.type().carrier() != Carrier.WIDE && !(left instanceof Literal)) {
            // However many digits the parameter has, the comparison is exact.
            return toComparable(operator, List.of(left, right));
        }

        return toComparable(operator, List.of(besideDecimal(left, right), besideDecimal(right, left)));
    }

    List<Expr> toComparable(String operator, List<Expr> values) {
        List<Expr> converted = toCommonType(operator, values);
        requireOrder(operator, converted.getFirst().type());
        return converted;
    }

    static void requireOrder(String operator, DataType type) {
        if (NestedType.holdsMap(type)) {
            throw Errors.mismatch(operator, List.of(type)).withHint("maps cannot be compared");
        }
    }

    /// A call of a function of the [FunctionRegistry].
    Expr call(String name, List<Expr> given) {
        List<Expr> operands = Lists.concat(given, defaults(name, given.size()));

        boolean isArithmetic = SIZED_AS_OPERATORS.contains(name);
        List<CallOperand> known = Lists.map(
                operands,
                operand -> isArithmetic && !(operand instanceof Literal)
                        ? CallOperand.variable(operand.type())
                        : ConstantValues.asOperand(operand));
        ScalarFunction function = FunctionRegistry.bind(name, known, zone);
        return new Call(function, castEach(operands, function.operandTypes()));
    }

    /// The constants that complete a call of a registered function with `given` operands.
    static List<Expr> defaults(String name, int given) {
        return Lists.map(
                FunctionRegistry.defaults(name, given), operand -> new Literal(operand.value(), operand.type()));
    }

    Expr arithmetic(ArithmeticOp op, Expr left, Expr right) {
        if (!isNumberLike(left.type()) || !isNumberLike(right.type())) {
            return call(op.symbol(), List.of(left, right));
        }
        List<Expr> operands = List.of(besideDecimal(left, right), besideDecimal(right, left));
        DataType common = CommonTypes.require(op.symbol(), operands);
        List<DataType> types;
        if (common instanceof DecimalType) {
            types = Lists.map(
                    operands, operand -> operand.type() == Primitive.VOID ? common : DecimalTypes.of(operand.type()));
        } else if (common == Primitive.VOID) {
            types = Collections.nCopies(2, op == ArithmeticOp.INTEGRAL_DIVIDE ? Primitive.BIGINT : Primitive.DOUBLE);
        } else {
            types = List.of(common, common);
        }
        ScalarFunction function = Operators.arithmetic(op, types.get(0), types.get(1));
        List<Expr> converted = castEach(castEach(operands, types), function.operandTypes());
        return new Arithmetic(op, converted.get(0), converted.get(1), function);
    }

    private static boolean isNumberLike(DataType type) {
        return type.isNumeric() || type == Primitive.STRING || type == Primitive.VOID;
    }

    /// Beside a decimal, an integer literal counts with just the digits that it has, which keeps results narrow.
    private static Expr besideDecimal(Expr value, Expr other) {
        if (other.type() instanceof DecimalType
                && value instanceof Parameter parameter
                && value.type().isIntegral()) {
            return besideDecimal(parameter.require(), other);
        }
        if (other.type() instanceof DecimalType
                && value instanceof Literal(Number number, DataType type)
                && type.isIntegral()
                && type != Primitive.TINYINT) {
            BigDecimal decimal = BigDecimal.valueOf(number.longValue());
            return new Literal(decimal, new DecimalType(decimal.precision(), 0));
        }
        return value;
    }
}
