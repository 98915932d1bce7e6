package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/// Arrays of evenly spaced integers, dates or timestamps. They are written in place, so only memory limits them.
public final class Sequences {
    private Sequences() {}

    @SqlFunction(
            value = "sequence(ANY, ANY) -> ARRAY",
            doc =
                    "The integers, dates or timestamps from the first to the second, by a step that is 1 or a day unless given.")
    @SqlFunction("sequence(ANY, ANY, ANY) -> ARRAY")
    public static ScalarFunction bind(CallSite call) {
        DataType type = call.type(0);
        Operands.require(call, 1, type);
        Binding binding = call.returning(new NestedType.ArrayType(type)).canFail();
        boolean stepped = call.types().size() == 3;
        if (type.isIntegral() && (!stepped || call.type(2).equals(type))) {
            return binding.to(Sequences.class, stepped ? "integers" : "consecutive", Words.width(type));
        }
        boolean months = stepped && call.type(2) instanceof IntervalType step && step.isYearMonth();
        if (stepped && !(call.type(2) instanceof IntervalType)) {
            throw call.mismatch();
        }
        if (type == Primitive.DATE && !months) {
            return stepped
                    ? binding.to(Sequences.class, "days")
                    : binding.to(Sequences.class, "consecutive", Integer.BYTES);
        }
        if (!type.isDateTime()) {
            throw call.mismatch();
        }
        Calendar calendar = new Calendar(
                type == Primitive.TIMESTAMP ? call.zone() : ZoneOffset.UTC, type == Primitive.DATE, months);
        return binding.to(Sequences.class, stepped ? "moments" : "daily", calendar);
    }

    /// How values of one type move by intervals of one kind. Months and whole days keep the time of day.
    public record Calendar(ZoneId zone, boolean dates, boolean months) {
        long advance(long start, long step, long times) {
            if (dates) {
                return LocalDate.ofEpochDay(start).plusMonths(step * times).toEpochDay();
            }
            ZonedDateTime from = Instant.EPOCH.plus(start, ChronoUnit.MICROS).atZone(zone);
            ZonedDateTime to = months
                    ? from.plusMonths(step * times)
                    : from.plusDays(step / Micros.PER_DAY * times)
                            .plus(step % Micros.PER_DAY * times, ChronoUnit.MICROS);
            return Math.addExact(Math.multiplyExact(to.toEpochSecond(), 1_000_000), to.getNano() / 1000);
        }
    }

    public static long consecutive(FunctionContext context, long start, long stop, int width) {
        return integers(context, start, stop, start <= stop ? 1 : -1, width);
    }

    public static long integers(FunctionContext context, long start, long stop, long step, int width) {
        checkDirection(start, stop, step);
        long steps = start == stop ? 0 : Long.divideUnsigned(step > 0 ? stop - start : start - stop, Math.abs(step));
        int count = steps < 0 || steps >= Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) steps + 1;
        long slots = context.nested().pushFullArray(count, width);
        for (int index = 0; index < count; index++) {
            Integers.put(slots, width, index, start + index * step);
        }
        return Results.top(context);
    }

    public static long days(FunctionContext context, long start, long stop, long step) {
        if (Math.abs(step) < Micros.PER_DAY) {
            throw Errors.invalidArgument("a sequence of dates needs a step of at least a day");
        }
        if (step % Micros.PER_DAY == 0) {
            return integers(context, start, stop, step / Micros.PER_DAY, Integer.BYTES);
        }
        checkDirection(start, stop, step);
        NestedWriter writer = context.nested();
        int mark = writer.height();
        long micros = 0;
        for (long day = start; step > 0 ? day < stop || (day == stop && micros == 0) : day >= stop; ) {
            writer.pushLong(day);
            micros += step % Micros.PER_DAY;
            day += step / Micros.PER_DAY + Math.floorDiv(micros, Micros.PER_DAY);
            micros = Math.floorMod(micros, Micros.PER_DAY);
        }
        return Results.array(context, mark, Encoding.INT32);
    }

    public static long daily(FunctionContext context, long start, long stop, Calendar calendar) {
        return moments(context, start, stop, start <= stop ? Micros.PER_DAY : -Micros.PER_DAY, calendar);
    }

    public static long moments(FunctionContext context, long start, long stop, long step, Calendar calendar) {
        if (!calendar.months() && Math.abs(step) < Micros.PER_DAY) {
            return integers(context, start, stop, step, Long.BYTES);
        }
        checkDirection(start, stop, step);
        NestedWriter.checkCount(calendar.months() ? 0 : stop / step - start / step);
        NestedWriter writer = context.nested();
        int mark = writer.height();
        writer.pushLong(start);
        try {
            for (long times = 1, next = start; next != stop; times++) {
                next = calendar.advance(start, step, times);
                if (step > 0 ? next > stop : next < stop) {
                    break;
                }
                writer.pushLong(next);
            }
        } catch (ArithmeticException | DateTimeException beyond) {
            throw Errors.datetimeOverflow();
        }
        return Results.array(context, mark, calendar.dates() ? Encoding.INT32 : Encoding.INT64);
    }

    private static void checkDirection(long start, long stop, long step) {
        if (start != stop && Long.signum(step) != Long.compare(stop, start)) {
            throw Errors.invalidArgument("the step of a sequence must lead from its start to its end");
        }
    }
}
