package dev.ingot.runtime.function.text;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/// Prints values by Java's patterns, as Spark does.
public final class Formatting {
    private static final String GROUPED = "#,###,###,###,###,###,##0";

    @SuppressWarnings("UnnecessaryLambda") // A factory is known to the context by its identity.
    private static final Supplier<DecimalFormat> GROUPING_FORMAT = () -> decimalFormat(GROUPED);

    private Formatting() {}

    /// `format_string` of a pattern and any number of values.
    public static ScalarFunction bindFormat(List<DataType> types, boolean constantPattern) {
        List<DataType> values = List.copyOf(types.subList(1, types.size()));
        return new Binding("format_string", types, Primitive.STRING)
                .passing(0)
                .stacking(1, types.size())
                .canFail()
                .to(
                        Formatting.class,
                        "format",
                        new Compiled<>(constantPattern, pattern -> new FormatPattern(pattern, values)));
    }

    public static long format(
            FunctionContext context, long pattern, int size, int mark, Compiled<FormatPattern> compiled) {
        return compiled.get(context, pattern, size).format(context, mark);
    }

    @SqlFunction(
            value = "format_number(NUMERIC, INT) -> STRING",
            accepts = Accepts.WIDENING_ONLY,
            doc = "The number with commas and so many decimal places, or by a pattern of Java's DecimalFormat.")
    @SqlFunction(value = "format_number(NUMERIC, STRING) -> STRING", accepts = Accepts.WIDENING_ONLY)
    public static ScalarFunction bindNumber(CallSite call) {
        boolean byPlaces = call.type(1) == Primitive.INT;
        DataType type = call.type(0).isFloating() ? Primitive.DOUBLE : DecimalTypes.of(call.type(0));
        Binding binding = call.withType(0, type)
                .returning(Primitive.STRING)
                .wideOperands()
                .with(Trait.RETURNS_NULL)
                .canFailIf(!byPlaces);
        List<Object> constants = new ArrayList<>();
        if (type instanceof DecimalType decimal) {
            constants.add(decimal.scale());
        }
        if (!byPlaces) {
            constants.add(new Compiled<>(call, 1, pattern -> decimalFormat(pattern.isEmpty() ? GROUPED : pattern)));
        }
        return binding.to(
                Formatting.class,
                (type.isFloating() ? "double" : "decimal") + (byPlaces ? "ToPlaces" : "ByPattern"),
                constants.toArray());
    }

    public static long doubleToPlaces(FunctionContext context, double value, int places) {
        long text = FixedPoint.ofDouble(context, value, places, true);
        context.isNull = false;
        return text != FixedPoint.DECLINED ? text : toPlaces(context, value, places);
    }

    public static long decimalToPlaces(FunctionContext context, long low, long high, int places, int scale) {
        long text = places < 0
                ? FixedPoint.DECLINED
                : FixedPoint.ofDecimal(context, low, high, scale, places, RoundingMode.HALF_EVEN, true);
        context.isNull = false;
        return text != FixedPoint.DECLINED ? text : toPlaces(context, Int128.toBigDecimal(low, high, scale), places);
    }

    public static long doubleByPattern(
            FunctionContext context, double value, long pattern, int size, Compiled<DecimalFormat> format) {
        return Utf8.resultOrNull(context, format.get(context, pattern, size).format(value));
    }

    public static long decimalByPattern(
            FunctionContext context,
            long low,
            long high,
            long pattern,
            int size,
            int scale,
            Compiled<DecimalFormat> format) {
        return Utf8.resultOrNull(
                context, format.get(context, pattern, size).format(Int128.toBigDecimal(low, high, scale)));
    }

    private static long toPlaces(FunctionContext context, Number value, int places) {
        if (places < 0) {
            return context.nullResult();
        }
        // Claims the memory first, so that a huge number of places meets the query's limit and not the heap's.
        context.allocateResult(places);
        DecimalFormat format = context.local(GROUPING_FORMAT);
        format.setMaximumFractionDigits(places);
        format.setMinimumFractionDigits(places);
        return Utf8.resultOrNull(context, format.format(value));
    }

    private static DecimalFormat decimalFormat(String pattern) {
        try {
            return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
        } catch (IllegalArgumentException malformed) {
            throw Errors.invalidArgument(Errors.quote(pattern) + " is not a pattern for numbers");
        }
    }
}
