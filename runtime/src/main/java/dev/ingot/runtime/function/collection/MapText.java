package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Regex;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/// Reads a map from text.
public final class MapText {
    private static final NestedType.MapType TYPE = new NestedType.MapType(Primitive.STRING, Primitive.STRING);

    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern COLON = Pattern.compile(":");

    private MapText() {}

    @SqlFunction(
            value = "str_to_map(STRING) -> MAP",
            doc = "The entries of a text, split by one regular expression, `,` unless given, and then by another, `:`.")
    @SqlFunction("str_to_map(STRING, STRING) -> MAP")
    @SqlFunction("str_to_map(STRING, STRING, STRING) -> MAP")
    public static ScalarFunction bind(CallSite call) {
        return call.returning(TYPE)
                .canFail()
                .passing()
                .stacking(0, call.types().size())
                .with(ScalarFunction.Trait.RETURNS_NULL)
                .to(MapText.class, "parse", new Regex.Cache(), new Regex.Cache(), new MapBuilder(TYPE));
    }

    public static long parse(
            FunctionContext context,
            int mark,
            Regex.Cache entrySeparators,
            Regex.Cache keySeparators,
            MapBuilder builder) {
        NestedWriter writer = context.nested();
        int operands = writer.height() - mark;
        for (int operand = mark; operand < writer.height(); operand++) {
            if (writer.isNull(operand)) {
                return Results.none(context, mark);
            }
        }
        String text = Utf8.decode(writer.first(mark), (int) writer.second(mark));
        Pattern entries =
                operands > 1 ? entrySeparators.get(writer.first(mark + 1), (int) writer.second(mark + 1)) : COMMA;
        Pattern keys = operands > 2 ? keySeparators.get(writer.first(mark + 2), (int) writer.second(mark + 2)) : COLON;
        writer.truncate(mark);
        for (String entry : entries.split(text, -1)) {
            String[] sides = keys.split(entry, 2);
            writer.pushBytes(sides[0].getBytes(StandardCharsets.UTF_8));
            if (sides.length == 2) {
                writer.pushBytes(sides[1].getBytes(StandardCharsets.UTF_8));
            } else {
                writer.pushNull();
            }
        }
        return builder.finish(context, mark);
    }
}
