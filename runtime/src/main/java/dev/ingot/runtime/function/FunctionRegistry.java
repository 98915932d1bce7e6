package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Binds calls by name. docs/functions.md lists what there is. Thread-safe.
///
/// Operators go by these names:
///
/// - `+`, `-`, `*`, `/`, `div` and `%` for numbers, dates, timestamps and intervals; `negative` and `positive`;
/// - `&`, `|`, `^`, `~`, `<<`, `>>` and `>>>`;
/// - `like` and `ilike`, with the escape character as an optional third operand, and `rlike`;
/// - `extract`, whose first operand is the field's name as a constant string.
///
/// Every function here has a fixed number of operands. So the analyzer nests `concat` and `greatest`, which take two,
/// and stacks the operands of `format_string`.
public final class FunctionRegistry {

    private FunctionRegistry() {}

    /// The overload that needs the mildest implicit casts. The caller casts the operands to its `operandTypes`.
    ///
    /// @throws QueryException if the name is unknown, or no overload takes the operands
    public static ScalarFunction bind(String name, List<CallOperand> operands, ZoneId zone) {
        List<Overload> overloads = overloads(name);
        Overload best = null;
        CallSite bestCall = null;
        for (Overload overload : overloads) {
            CallSite call = overload.accept(operands, zone).orElse(null);
            if (call != null && (bestCall == null || CastCost.of(call) < CastCost.of(bestCall))) {
                best = overload;
                bestCall = call;
            }
        }
        if (best == null || bestCall == null) {
            throw refusal(name, overloads, operands);
        }
        return best.bind(bestCall);
    }

    /// The constants that stand for the operands that a call with `given` of them leaves out. The caller appends them.
    public static List<CallOperand> defaults(String name, int given) {
        List<CallOperand> missing = List.of();
        for (Overload overload : overloads(name)) {
            if (overload.parameters().size() == given) {
                return List.of();
            }
            missing = missing.isEmpty() ? overload.defaults(given) : missing;
        }
        return missing;
    }

    public static boolean contains(String name) {
        return !overloads(name).isEmpty();
    }

    /// Every name, in lower case and in order.
    public static List<String> names() {
        return Arrays.stream(FunctionFamily.values())
                .flatMap(family -> family.functions().keySet().stream())
                .sorted()
                .toList();
    }

    private static List<Overload> overloads(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        for (FunctionFamily family : FunctionFamily.values()) {
            List<Overload> overloads = family.functions().get(key);
            if (overloads != null) {
                return overloads;
            }
        }
        return List.of();
    }

    private static QueryException refusal(String name, List<Overload> overloads, List<CallOperand> operands) {
        if (overloads.isEmpty()) {
            return new QueryException(SqlState.UNKNOWN_FUNCTION, "function \"" + name + "\" does not exist");
        }
        QueryException error = overloads.stream()
                        .anyMatch(overload -> overload.parameters().size() == operands.size())
                ? Errors.mismatch(name, operands.stream().map(CallOperand::type).toList())
                : new QueryException(
                        SqlState.WRONG_ARGUMENT_COUNT,
                        "\"" + name + "\" does not take " + operands.size()
                                + (operands.size() == 1 ? " argument" : " arguments"));
        List<String> forms =
                overloads.stream().map(overload -> name + overload.signature()).toList();
        return error.withHint("its forms are " + String.join("; ", forms));
    }
}
