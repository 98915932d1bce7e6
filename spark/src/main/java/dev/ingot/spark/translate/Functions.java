package dev.ingot.spark.translate;

import dev.ingot.planner.analyzer.HostCalls;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.digest.ValueHashes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FromUnixTime;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Murmur3Hash;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;

/// Translates arithmetic and the calls of scalar functions.
final class Functions {
    /// The classes of Spark's whose children are the operands of one of Ingot's functions. That has the name after the
    /// colon, or else the class's own in lower case. A class is left out if it can give another answer.
    static final Map<String, String> NAMES = Arrays.stream("""
            Abs UnaryMinus:negative UnaryPositive:positive Round BRound Ceil Floor Sqrt Cbrt Exp Expm1 Log:ln Log10
            Log2 Log1p Pow Signum:sign Rint Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh ToDegrees:degrees
            ToRadians:radians Hypot IsNaN NaNvl Greatest Least BitwiseAnd:& BitwiseOr:| BitwiseXor:^ BitwiseNot:~
            ShiftLeft:<< ShiftRight:>> ShiftRightUnsigned:>>> BitwiseCount:bit_count

            Substring:substr StartsWith EndsWith Contains RLike Upper Lower InitCap Length:char_length
            OctetLength:octet_length BitLength:bit_length Concat ConcatWs:concat_ws StringReplace:replace
            StringRepeat:repeat StringLPad:lpad StringRPad:rpad StringInstr:instr StringLocate:locate
            StringTranslate:translate SubstringIndex:substring_index StringSplit:split Reverse Ascii Chr:char
            RegExpExtract:regexp_extract RegExpReplace:regexp_replace GetJsonObject:get_json_object Hex Md5 Sha1 Sha2
            Crc32

            Year Quarter Month DayOfMonth:day DayOfWeek DayOfYear WeekDay WeekOfYear Hour Minute Second LastDay:last_day
            AddMonths:add_months MonthsBetween:months_between TruncDate:trunc TruncTimestamp:date_trunc
            MakeDate:make_date DateFormatClass:date_format UnixDate:unix_date
            DateFromUnixDate:date_from_unix_date UnixSeconds:unix_seconds UnixMillis:unix_millis UnixMicros:unix_micros
            MicrosToTimestamp:timestamp_micros TimestampAddInterval:+ DateAddYMInterval:+ TimestampAddYMInterval:+

            CreateArray:array CreateNamedStruct:named_struct ArrayContains:array_contains MapKeys:map_keys
            MapValues:map_values""".split("\\s+"))
            .map(entry -> entry.split(":", -1))
            .collect(Collectors.toUnmodifiableMap(
                    names -> Expression.class.getPackageName() + "." + names[0],
                    names -> names[names.length - 1].toLowerCase(Locale.ROOT)));

    /// Spark rounds a negated decimal to this many digits.
    private static final int NEGATED_DIGITS = 34;

    private Functions() {}

    static ZoneId zone(Expression call) {
        return call instanceof TimeZoneAwareExpression aware
                        && aware.timeZoneId().isDefined()
                ? aware.zoneId()
                : ZoneOffset.UTC;
    }

    static Expr translate(Expression call, DataType type, Scope scope) {
        return switch (call) {
            case Add _ -> arithmetic(ArithmeticOp.ADD, call, scope);
            case Subtract _ -> arithmetic(ArithmeticOp.SUBTRACT, call, scope);
            case Multiply _ -> arithmetic(ArithmeticOp.MULTIPLY, call, scope);
            case Divide _ -> arithmetic(ArithmeticOp.DIVIDE, call, scope);
            // Spark lets a quotient of decimals wrap, and also the sum of a remainder and a negative divisor.
            case IntegralDivide divide
            when divide.left().dataType() instanceof org.apache.spark.sql.types.DecimalType ->
                throw QueryException.unsupported("div of decimals");
            case Pmod pmod
            when type.isIntegral() && !isPositiveConstant(pmod.right()) ->
                throw QueryException.unsupported("pmod by an integer that may be negative");
            case Pmod _ -> named("pmod", call, scope);
            case IntegralDivide _ -> arithmetic(ArithmeticOp.INTEGRAL_DIVIDE, call, scope);
            case Remainder _ -> arithmetic(ArithmeticOp.REMAINDER, call, scope);
            case CheckOverflow _ -> Mode.checked(Exprs.cast(scope.operand(call), type), call);
            case UnscaledValue _ -> SparkFunctions.unscaled(scope.operand(call));
            case MakeDecimal _ -> Mode.checked(SparkFunctions.scaled(scope.operand(call), (DecimalType) type), call);
            case NormalizeNaNAndZero _ -> SparkFunctions.normalized(scope.operand(call));
            case DateAdd _ -> SparkFunctions.wrapping("add", scope.operands(call), type);
            case DateSub _, DateDiff _ -> SparkFunctions.wrapping("subtract", scope.operands(call), type);
            case FromUnixTime from -> {
                scope.checkDefaultSettings(call);
                Expr instant = SparkFunctions.wrapping("micros", List.of(scope.operand(call)), Primitive.TIMESTAMP);
                yield HostCalls.call("date_format", List.of(instant, scope.translate(from.format())), zone(call));
            }
            case BloomFilterMightContain test -> SparkFunctions.mightContain(test, scope);
            case GetStructField field -> HostCalls.field(scope.operand(call), field.ordinal());
            case GetArrayStructFields field -> HostCalls.field(scope.operand(call), field.ordinal());
            case GetArrayItem _, GetMapValue _ -> {
                List<Expr> operands = scope.operands(call);
                yield Mode.checked(HostCalls.subscript(operands.getFirst(), operands.getLast(), zone(call)), call);
            }
            case StaticInvoke invoke
            when invoke.functionName().equals("readSidePadding") -> padded(scope.operands(call));
            case Like like ->
                named("like", call, scope, new Literal(String.valueOf(like.escapeChar()), Primitive.STRING));
            case Abs _, UnaryMinus _
            when type instanceof DecimalType decimal && decimal.precision() > NEGATED_DIGITS ->
                throw QueryException.unsupported(call.prettyName() + " of more than " + NEGATED_DIGITS + " digits");
            case StringTrim trim when trim.trimStr().isEmpty() -> named("trim", call, scope);
            case StringTrimLeft trim when trim.trimStr().isEmpty() -> named("ltrim", call, scope);
            case StringTrimRight trim when trim.trimStr().isEmpty() -> named("rtrim", call, scope);
            case Size size when !size.legacySizeOfNull() -> named("cardinality", call, scope);
            case ElementAt element when element.defaultValueOutOfBound().isEmpty() -> named("element_at", call, scope);
            case XxHash64 hash when hash.seed() == ValueHashes.SEED -> named("xxhash64", call, scope);
            case Murmur3Hash hash when hash.seed() == ValueHashes.SEED -> named("hash", call, scope);
            default -> {
                String name = NAMES.get(call.getClass().getName());
                if (name == null) {
                    throw QueryException.unsupported("the function " + nameOf(call));
                }
                yield named(name, call, scope);
            }
        };
    }

    private static boolean isPositiveConstant(Expression number) {
        return number.foldable() && number.eval(null) instanceof Number value && value.longValue() > 0;
    }

    private static String nameOf(Expression call) {
        return call instanceof StaticInvoke invoke ? invoke.functionName() : call.prettyName();
    }

    private static Expr arithmetic(ArithmeticOp op, Expression call, Scope scope) {
        List<Expr> operands = scope.operands(call);
        return Mode.checked(Exprs.arithmetic(op, operands.getFirst(), operands.getLast()), call);
    }

    private static Expr named(String name, Expression call, Scope scope, Expr... more) {
        scope.checkDefaultSettings(call);
        return Mode.checked(HostCalls.call(name, Lists.concat(scope.operands(call), List.of(more)), zone(call)), call);
    }

    /// How Spark reads a CHAR(n) column: with spaces added up to its length, but with nothing cut off.
    private static Expr padded(List<Expr> textAndLength) {
        Expr text = textAndLength.getFirst();
        Expr length = HostCalls.call("char_length", List.of(text), ZoneOffset.UTC);
        return Exprs.choose(
                new Comparison(CompareOp.LESS, length, textAndLength.getLast()),
                HostCalls.call("rpad", textAndLength, ZoneOffset.UTC),
                text);
    }
}
