package dev.ingot.engine;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.host.JavaTypes;
import dev.ingot.runtime.host.RecordClass;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Makes records of a result's rows, filling each component from the column of its name.
public final class RecordMapper<R> {
    private static final SqlState NULL_VALUE = new SqlState("22004");

    private final Class<R> type;
    private final RecordClass access;
    private final int[] columns;

    public RecordMapper(Class<R> type, List<String> names) {
        this.type = type;
        this.access = RecordClass.of(type);
        this.columns = access.components().stream()
                .mapToInt(component -> indexOf(component.getName(), names))
                .toArray();
    }

    public R map(IntFunction<@Nullable Object> row) {
        @Nullable Object[] values = new Object[columns.length];
        for (int index = 0; index < values.length; index++) {
            RecordComponent component = access.components().get(index);
            values[index] = convert(component.getName(), row.apply(columns[index]), component.getGenericType());
        }
        return type.cast(access.create(values));
    }

    /// Finds a name as it is written, or else whatever its case and underscores, so `orderKey` finds `order_key`.
    public static int indexOf(String name, List<String> names) {
        List<String> candidates = names.contains(name) ? names : Lists.map(names, RecordMapper::loosely);
        String sought = names.contains(name) ? name : loosely(name);
        int index = candidates.indexOf(sought);
        if (index < 0) {
            throw Spelling.suggesting(
                    new QueryException(SqlState.UNKNOWN_COLUMN, "there is no \"" + name + "\" among " + names),
                    name,
                    names);
        }
        if (index != candidates.lastIndexOf(sought)) {
            throw new QueryException(SqlState.AMBIGUOUS_NAME, "\"" + name + "\" is ambiguous among " + names);
        }
        return index;
    }

    /// A result's value as `target`. Only a conversion to `double` may round.
    public static @Nullable Object convert(String name, @Nullable Object value, Type target) {
        Class<?> declared = target instanceof ParameterizedType generic
                ? (Class<?>) generic.getRawType()
                : target instanceof Class<?> plain ? plain : Object.class;
        if (value == null) {
            if (declared.isPrimitive()) {
                throw new QueryException(NULL_VALUE, "\"" + name + "\" is NULL, which no " + declared + " holds");
            }
            return null;
        }
        Class<?> wanted = JavaTypes.boxed(declared);
        Type[] arguments = target instanceof ParameterizedType generic ? generic.getActualTypeArguments() : null;
        try {
            return switch (value) {
                case List<?> elements
                when wanted == List.class && arguments != null ->
                    elements.stream()
                            .map(element -> convert(name, element, arguments[0]))
                            .toList();
                case Map<?, ?> entries
                when wanted == Map.class && arguments != null -> {
                    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                    entries.forEach((key, entry) ->
                            map.put(convert(name, key, arguments[0]), convert(name, entry, arguments[1])));
                    yield Collections.unmodifiableMap(map);
                }
                case Object same when wanted.isInstance(same) -> same;
                case Map<?, ?> fields
                when wanted.isRecord() ->
                    new RecordMapper<>(
                                    wanted,
                                    fields.keySet().stream()
                                            .map(String::valueOf)
                                            .toList())
                            .map(new ArrayList<>(fields.values())::get);
                case String text
                when wanted.isEnum() ->
                    Arrays.stream(wanted.getEnumConstants())
                            .filter(constant -> ((Enum<?>) constant).name().equals(text))
                            .findFirst()
                            .orElseThrow(IllegalArgumentException::new);
                case String text when wanted == UUID.class -> UUID.fromString(text);
                case Instant instant when wanted == OffsetDateTime.class -> instant.atOffset(ZoneOffset.UTC);
                case Instant instant when wanted == ZonedDateTime.class -> instant.atZone(ZoneOffset.UTC);
                case Number number when wanted == Double.class -> number.doubleValue();
                case Number number
                when !(number instanceof Double || number instanceof Float) -> exactly(name, number, wanted);
                default -> throw mismatch(name, value, wanted);
            };
        } catch (ArithmeticException | IllegalArgumentException _) {
            throw new QueryException(
                    SqlState.OUT_OF_RANGE,
                    "\"" + name + "\" is " + value + ", which no " + declared.getSimpleName() + " holds");
        }
    }

    private static Object exactly(String name, Number number, Class<?> wanted) {
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
        return switch (wanted.getName()) {
            case "java.lang.Long" -> exact.longValueExact();
            case "java.lang.Integer" -> exact.intValueExact();
            case "java.lang.Short" -> exact.shortValueExact();
            case "java.lang.Byte" -> exact.byteValueExact();
            case "java.math.BigDecimal" -> exact;
            default -> throw mismatch(name, number, wanted);
        };
    }

    private static QueryException mismatch(String name, Object value, Class<?> wanted) {
        return new QueryException(
                SqlState.TYPE_MISMATCH,
                "\"" + name + "\" is a " + value.getClass().getSimpleName() + ", not a " + wanted.getSimpleName());
    }

    private static String loosely(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
