package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Arithmetic and casts. An operator is written plainly where magnitudes show that it cannot fail, and in its `try_`
/// form elsewhere. DuckDB computes in its widest type and then casts to Spark's, so that both overflow alike.
record Numbers(Generator generator) {
    /// What DuckDB can hold in 128 bits on the way to a result.
    private static final double WIDEST = 1e37;

    Value giving(Family family, Scope scope, int size) {
        Dice dice = generator.dice;
        if (dice.oneIn(4)) {
            return cast(Type.random(dice, family), scope, size);
        }
        Value left = generator.values.of(family, scope, size);
        Value right = dice.oneIn(3)
                ? generator.values.constant(Type.random(dice, family))
                : generator.values.of(family, scope, dice.below(size + 1));
        if (family == Family.FLOATING) {
            return floating(left.as(Type.DOUBLE), right.widened(Type.DOUBLE));
        }
        return switch (dice.below(8)) {
            case 0 -> sign(left, false);
            case 1 -> remainder(left, right);
            case 2 -> family == Family.INTEGER ? wholeQuotient(left, right) : quotient(left, right);
            default -> operation(dice.pick("+", "-", "*"), left, right, false);
        };
    }

    /// An operator that is not guarded, over operands that cannot fail. Mostly its result need not fit its type.
    Value failing(Scope scope) {
        Value value = unguarded(scope);
        return value.type().holds(value.magnitude()) && !generator.dice.oneIn(8) ? failing(scope) : value;
    }

    private Value unguarded(Scope scope) {
        Dice dice = generator.dice;
        Family family = dice.pick(Family.INTEGER, Family.INTEGER, Family.DECIMAL);
        Value left = generator.values.of(family, scope, dice.below(3));
        Value right = generator.values.of(family, scope, dice.below(2));
        return switch (dice.below(family == Family.INTEGER ? 7 : 6)) {
            case 0 -> sign(left, true);
            case 1, 2 -> left.cast("CAST", Type.random(dice, dice.pick(Family.INTEGER, Family.DECIMAL)));
            case 6 ->
                Value.of(
                        left.type().common(right.type()).orElseThrow(),
                        Value.UNKNOWN,
                        "($0 % $1)",
                        "CASE WHEN $1 = 0 AND $0 IS NOT NULL THEN error('division by zero') ELSE $0::HUGEINT % nullif($1, 0) END",
                        left,
                        right);
            default -> operation(dice.pick("+", "-", "*"), left, right, true);
        };
    }

    private Value cast(Type target, Scope scope, int size) {
        Value operand = generator.values.of(generator.dice.pick(Family.INTEGER, Family.DECIMAL), scope, size);
        if (!target.is(Family.FLOATING)) {
            return operand.as(target);
        }
        // DuckDB rounds a long decimal twice on its way to floating point.
        boolean once = operand.type().is(Family.INTEGER)
                || digitsOf(operand, operand.type().scale()) < 1e15;
        return (once ? operand : operand.as(Type.BIGINT)).as(Type.DOUBLE);
    }

    /// `+`, `-` or `*` of two integers or two decimals.
    Value operation(String operator, Value left, Value right, boolean mayFail) {
        Type a = left.type();
        Type b = right.type();
        boolean times = operator.equals("*");
        int scale = times ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
        double magnitude = times ? left.magnitude() * right.magnitude() : left.magnitude() + right.magnitude();
        Type type = a.is(Family.INTEGER)
                ? a.common(b).orElseThrow()
                : Type.decimalResult((times ? a.digits() + b.digits() : Math.max(a.digits(), b.digits())) + 1, scale);
        boolean plain = mayFail || (type.holds(magnitude) && !generator.dice.oneIn(12));
        String spark = plain
                ? "($0 " + operator + " $1)"
                : (times ? "try_multiply" : operator.equals("+") ? "try_add" : "try_subtract") + "($0, $1)";
        String duckDb = (plain ? "CAST(" : "TRY_CAST(") + widest("$0", a) + " " + operator + " " + widest("$1", b)
                + " AS " + type.name(Dialect.DUCKDB) + ")";
        boolean fits = a.is(Family.INTEGER) || (magnitude + 1) * Math.pow(10, scale) < WIDEST;
        return exact(type, type.scale() < scale ? magnitude + 1 : magnitude, spark, fits ? duckDb : null, left, right);
    }

    private Value sign(Value value, boolean mayFail) {
        if (!mayFail && !value.type().holds(value.magnitude())) {
            return value;
        }
        String form = generator.dice.pick("(- %s)", "abs(%s)");
        String duckDb = "CAST(" + form.formatted(widest("$0", value.type())) + " AS "
                + value.type().name(Dialect.DUCKDB) + ")";
        return Value.of(value.type(), value.magnitude(), form.formatted("$0"), duckDb, value);
    }

    private Value remainder(Value left, Value right) {
        Type a = left.type();
        Type b = right.type();
        int scale = Math.max(a.scale(), b.scale());
        Type type = a.is(Family.INTEGER)
                ? a.common(b).orElseThrow()
                : Type.decimalResult(Math.min(a.digits(), b.digits()), scale);
        String wide = a.is(Family.INTEGER) ? "HUGEINT" : "DECIMAL(38," + scale + ")";
        String duckDb = "CAST($0::" + wide + " % nullif($1::" + wide + ", 0) AS " + type.name(Dialect.DUCKDB) + ")";
        boolean fits = digitsOf(left, scale) < WIDEST && digitsOf(right, scale) < WIDEST;
        return exact(
                type,
                Math.min(left.magnitude(), right.magnitude()),
                guarded("%", "try_mod"),
                fits ? duckDb : null,
                left,
                right);
    }

    private Value wholeQuotient(Value left, Value right) {
        Dice dice = generator.dice;
        if (dice.oneIn(2)) {
            // Constant divisors are written into the generated code.
            int number = dice.pick(2, 3, 7, 8, 100, 256, 1_000_003);
            Value divisor = Value.constant(Type.INT, BigDecimal.valueOf(number));
            Type type = left.type().common(Type.INT).orElseThrow();
            return switch (dice.below(3)) {
                case 0 -> Value.of(type, number, Sql.of("($0 % $1)", left.sql(), divisor.fixed()));
                case 1 ->
                    Value.of(
                            type,
                            number,
                            Sql.either("pmod($0, $1)", "(($0 % $1 + $1) % $1)", left.sql(), divisor.fixed()));
                default ->
                    Value.of(
                            Type.BIGINT,
                            left.magnitude() / number,
                            Sql.either("($0 DIV $1)", "($0::BIGINT // $1)", left.sql(), divisor.fixed()));
            };
        }
        return Type.BIGINT.holds(left.magnitude())
                ? Value.of(
                        Type.BIGINT,
                        left.magnitude(),
                        guarded("DIV", null),
                        "($0::BIGINT // nullif($1, 0))",
                        left,
                        right)
                : remainder(left, right);
    }

    private Value quotient(Value left, Value right) {
        Type a = left.type();
        Type b = right.type();
        Type type = Type.decimalResult(a.digits() + b.scale(), Math.max(6, a.scale() + b.precision() + 1));
        double magnitude = left.magnitude() * Math.pow(10, b.scale());
        int shift = type.scale() + b.scale() - a.scale();
        boolean fits =
                shift >= 0 && digitsOf(left, a.scale() + shift) < WIDEST / 2 && digitsOf(right, b.scale()) < WIDEST / 2;
        String spark = type.holds(magnitude) ? guarded("/", "try_divide") : "try_divide($0, $1)";
        return exact(
                type,
                magnitude,
                spark,
                fits && shift < 37 && type.scale() < 37 ? exactQuotient("$0", "$1", shift, type) : null,
                left,
                right);
    }

    /// DuckDB divides decimals as doubles, so it is given whole numbers.
    ///
    /// @param shift the digits by which the dividend's are moved left
    static String exactQuotient(String dividend, String divisor, int shift, Type type) {
        return "TRY_CAST(rounded_quotient(unscaled(%s) * 1%s::HUGEINT, unscaled(%s))::DECIMAL(38,0) * %s AS %s)"
                .formatted(
                        dividend,
                        "0".repeat(shift),
                        divisor,
                        BigDecimal.ONE.movePointLeft(type.scale()).toPlainString(),
                        type.name(Dialect.DUCKDB));
    }

    private Value floating(Value left, Value right) {
        double sum = left.magnitude() + right.magnitude();
        return switch (generator.dice.below(6)) {
            case 0 -> Value.of(Type.DOUBLE, Value.UNKNOWN, "($0 * $1)", "($0 * $1)", left, right);
            case 1 ->
                Value.of(Type.DOUBLE, Value.UNKNOWN, guarded("/", "try_divide"), "($0 / nullif($1, 0))", left, right);
            case 2 ->
                Value.of(Type.DOUBLE, left.magnitude(), Sql.of(generator.dice.pick("(- $0)", "abs($0)"), left.sql()));
            default ->
                Value.of(
                        Type.DOUBLE,
                        sum,
                        Sql.of(generator.dice.pick("($0 + $1)", "($0 - $1)"), left.sql(), right.sql()));
        };
    }

    /// A division that gives NULL for a divisor of zero.
    private String guarded(String operator, @Nullable String function) {
        return switch (generator.dice.below(function == null ? 2 : 3)) {
            case 0 -> "CASE WHEN $1 <> 0 THEN $0 " + operator + " $1 END";
            case 1 -> "($0 " + operator + " nullif($1, 0))";
            default -> function + "($0, $1)";
        };
    }

    /// Only the left operand, if DuckDB must check the query and cannot compute this.
    private Value exact(Type type, double magnitude, String spark, @Nullable String duckDb, Value left, Value right) {
        return duckDb == null && generator.portable ? left : Value.of(type, magnitude, spark, duckDb, left, right);
    }

    private static double digitsOf(Value value, int scale) {
        return (value.magnitude() + 1) * Math.pow(10, scale);
    }

    private static String widest(String operand, Type type) {
        return operand + (type.is(Family.INTEGER) ? "::HUGEINT" : "::DECIMAL(38," + type.scale() + ")");
    }
}
