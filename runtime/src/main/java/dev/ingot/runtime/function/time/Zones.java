package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;

/// Moves timestamps between time zones that a query names.
public final class Zones {
    private Zones() {}

    @SqlFunction(value = "current_timezone() -> STRING", doc = "The session's time zone.")
    public static ScalarFunction bindCurrent(CallSite call) {
        return call.returning(Primitive.STRING).to(Zones.class, "name", call.localZone());
    }

    public static long name(FunctionContext context, SessionZone zone) {
        return Utf8.result(
                context, zone.id().equals(ZoneOffset.UTC) ? "UTC" : zone.id().getId());
    }

    @SqlFunction(
            value = "from_utc_timestamp(TIMESTAMP, STRING) -> TIMESTAMP",
            doc = "Shifts a time in UTC to what the zone's clocks show then.")
    public static ScalarFunction bindFromUtc(CallSite call) {
        return call.returning(Primitive.TIMESTAMP).canFail().to(Zones.class, "fromUtc", operand(call, 1));
    }

    @SqlFunction(
            value = "to_utc_timestamp(TIMESTAMP, STRING) -> TIMESTAMP",
            doc = "Shifts a time on the zone's clocks to UTC.")
    public static ScalarFunction bindToUtc(CallSite call) {
        return call.returning(Primitive.TIMESTAMP).canFail().to(Zones.class, "toUtc", operand(call, 1));
    }

    @SqlFunction(
            value = "convert_timezone(STRING, STRING, TIMESTAMP_NTZ) -> TIMESTAMP_NTZ",
            doc = "A local time of the first zone, or of the session's, as one of the second.")
    public static ScalarFunction bindConvert(CallSite call) {
        return call.returning(Primitive.TIMESTAMP_NTZ)
                .canFail()
                .to(Zones.class, "convert", operand(call, 0), operand(call, 1));
    }

    static Compiled<SessionZone> operand(CallSite call, int index) {
        return new Compiled<>(call, index, SessionZone::named);
    }

    public static long fromUtc(
            FunctionContext context, long timestamp, long name, int length, Compiled<SessionZone> zone) {
        return zone.get(context, name, length).toLocal(timestamp);
    }

    public static long toUtc(
            FunctionContext context, long timestamp, long name, int length, Compiled<SessionZone> zone) {
        return zone.get(context, name, length).toInstant(timestamp);
    }

    public static long convert(
            FunctionContext context,
            long fromName,
            int fromLength,
            long toName,
            int toLength,
            long local,
            Compiled<SessionZone> from,
            Compiled<SessionZone> to) {
        return fromUtc(context, toUtc(context, local, fromName, fromLength, from), toName, toLength, to);
    }
}
