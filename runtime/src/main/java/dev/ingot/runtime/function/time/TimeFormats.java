package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.NumberCasts;
import dev.ingot.runtime.function.cast.TimeCasts;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;

/// Turns dates and timestamps into text and back, by a pattern or as a cast does.
public final class TimeFormats {
    private static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";
    private static final int NAME_LENGTH = 3;
    private static final byte[] DAY_NAMES = "MonTueWedThuFriSatSun ".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] MONTH_NAMES =
            "JanFebMarAprMayJunJulAugSepOctNovDec ".getBytes(StandardCharsets.US_ASCII);

    private TimeFormats() {}

    @SqlFunction(value = "date_format(TIMESTAMP, STRING) -> STRING", doc = "The timestamp as text, by a pattern.")
    public static ScalarFunction bindFormat(CallSite call) {
        return bindPrinter(call, "format");
    }

    @SqlFunction(
            value = "from_unixtime(BIGINT, STRING) -> STRING",
            defaults = DEFAULT_PATTERN,
            doc = "Seconds since 1970 as text, by a pattern.")
    public static ScalarFunction bindFormatSeconds(CallSite call) {
        return bindPrinter(call, "formatSeconds");
    }

    private static ScalarFunction bindPrinter(CallSite call, String method) {
        return call.returning(Primitive.STRING)
                .canFail()
                .to(TimeFormats.class, method, Compiled.checked(call, 1, PatternPrinter::new), call.localZone());
    }

    public static long format(
            FunctionContext context,
            long timestamp,
            long pattern,
            int size,
            Compiled<PatternPrinter> printer,
            SessionZone zone) {
        return printer.get(context, pattern, size).print(context, timestamp, zone);
    }

    public static long formatSeconds(
            FunctionContext context,
            long seconds,
            long pattern,
            int size,
            Compiled<PatternPrinter> printer,
            SessionZone zone) {
        return format(context, Timestamps.fromSeconds(seconds), pattern, size, printer, zone);
    }

    @SqlFunction(value = "dayname(DATE) -> STRING", doc = "The day of the week in three English letters.")
    public static long dayName(FunctionContext context, int day) {
        return name(context, DAY_NAMES, Civil.weekday(day));
    }

    @SqlFunction(value = "monthname(DATE) -> STRING", doc = "The month in three English letters.")
    public static long monthName(FunctionContext context, int day) {
        return name(context, MONTH_NAMES, Civil.month(day) - 1);
    }

    /// Four bytes are one move, so the last name has a spare byte after it.
    private static long name(FunctionContext context, byte[] names, int index) {
        long result = context.allocateResult(NAME_LENGTH, 1);
        Memory.putBytes(result, names, NAME_LENGTH * index, Integer.BYTES);
        return result;
    }

    @SqlFunction(value = "to_date(ANY) -> DATE", doc = "Reads a date, by a pattern or as a cast does.")
    @SqlFunction("to_date(ANY, STRING) -> DATE")
    @SqlFunction(value = "try_to_date(ANY) -> DATE", doc = "As to_date, but NULL for text that does not fit.")
    @SqlFunction("try_to_date(ANY, STRING) -> DATE")
    public static ScalarFunction bindToDate(CallSite call) {
        return bindConversion(call, Primitive.DATE);
    }

    @SqlFunction(
            value = "to_timestamp to_timestamp_ltz(ANY) -> TIMESTAMP",
            doc = "Reads a timestamp, by a pattern or as a cast does.")
    @SqlFunction("to_timestamp to_timestamp_ltz(ANY, STRING) -> TIMESTAMP")
    @SqlFunction(
            value = "try_to_timestamp(ANY) -> TIMESTAMP",
            doc = "As to_timestamp, but NULL for text that does not fit.")
    @SqlFunction("try_to_timestamp(ANY, STRING) -> TIMESTAMP")
    public static ScalarFunction bindToTimestamp(CallSite call) {
        return bindConversion(call, Primitive.TIMESTAMP);
    }

    @SqlFunction(
            value = "to_timestamp_ntz(ANY) -> TIMESTAMP_NTZ",
            doc = "Reads a local time, by a pattern or as a cast does.")
    @SqlFunction("to_timestamp_ntz(ANY, STRING) -> TIMESTAMP_NTZ")
    public static ScalarFunction bindToLocal(CallSite call) {
        return bindConversion(call, Primitive.TIMESTAMP_NTZ);
    }

    private static ScalarFunction bindConversion(CallSite call, Primitive result) {
        DataType given = call.type(0);
        if (given instanceof NestedType) {
            throw call.mismatch();
        }
        boolean hasPattern = call.types().size() == 2;
        boolean isSeconds = given.isNumeric() && result == Primitive.TIMESTAMP && !hasPattern;
        DataType source = given.isDateTime() || isSeconds ? given : Primitive.STRING;
        if (!hasPattern) {
            return Casts.bind(source, result, call.zone()).namedAfter(call);
        }
        if (source != Primitive.STRING) {
            return call.withTypes(result, Primitive.STRING)
                    .returning(result)
                    .passing(0)
                    .to(NumberCasts.class, "same" + Binding.suffix(result));
        }
        return bindParser(call, result, result == Primitive.DATE ? "parseDate" : "parse")
                .namedAfter(call);
    }

    @SqlFunction(
            value = "to_unix_timestamp unix_timestamp(ANY, STRING) -> BIGINT",
            defaults = DEFAULT_PATTERN,
            doc = "The seconds since 1970 of a date, a timestamp, or text in a pattern.")
    public static ScalarFunction bindToSeconds(CallSite call) {
        DataType given = call.type(0);
        if (given == Primitive.STRING || given == Primitive.VOID) {
            return bindParser(call, Primitive.BIGINT, "parseSeconds");
        }
        if (!given.isDateTime()) {
            throw call.mismatch();
        }
        return call.withTypes(given == Primitive.DATE ? Primitive.TIMESTAMP : given, Primitive.STRING)
                .returning(Primitive.BIGINT)
                .passing(0)
                .to(Timestamps.class, "toSeconds");
    }

    private static ScalarFunction bindParser(CallSite call, Primitive result, String method) {
        boolean zoned = result != Primitive.TIMESTAMP_NTZ;
        return call.withTypes(Primitive.STRING, Primitive.STRING)
                .returning(result)
                .canFail()
                .to(
                        TimeFormats.class,
                        method,
                        Compiled.checked(call, 1, PatternParser::new),
                        OnBadText.FAIL,
                        zoned ? new SessionZone(call.zone()) : SessionZone.UTC,
                        zoned);
    }

    public static long parse(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            Compiled<PatternParser> parser,
            OnBadText onBad,
            SessionZone zone,
            boolean zoned) {
        return parser.get(context, pattern, size).parse(context, text, length, onBad, zone, zoned);
    }

    public static int parseDate(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            Compiled<PatternParser> parser,
            OnBadText onBad,
            SessionZone zone,
            boolean zoned) {
        return TimeCasts.timestampToDate(parse(context, text, length, pattern, size, parser, onBad, zone, zoned), zone);
    }

    public static long parseSeconds(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            Compiled<PatternParser> parser,
            OnBadText onBad,
            SessionZone zone,
            boolean zoned) {
        return Timestamps.toSeconds(parse(context, text, length, pattern, size, parser, onBad, zone, zoned));
    }
}
