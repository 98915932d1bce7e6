package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Matching;
import dev.ingot.runtime.function.text.Splitting;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;

/// Reads a map from text.
public final class MapText {
    private static final NestedType.MapType TYPE = new NestedType.MapType(Primitive.STRING, Primitive.STRING);

    private MapText() {}

    @SqlFunction(
            value = "str_to_map(STRING, STRING, STRING) -> MAP",
            defaults = {",", ":"},
            doc = "The entries of a text, split by one regular expression and then each by another.")
    public static ScalarFunction bind(CallSite call) {
        return call.returning(TYPE)
                .canFail()
                .to(
                        MapText.class,
                        "parse",
                        new Compiled<>(call, 1, Matching::new),
                        new Compiled<>(call, 2, Matching::new),
                        new MapBuilder(TYPE));
    }

    public static long parse(
            FunctionContext context,
            long text,
            int length,
            long between,
            int betweenSize,
            long within,
            int withinSize,
            Compiled<Matching> entrySeparator,
            Compiled<Matching> keySeparator,
            MapBuilder builder) {
        NestedWriter writer = context.nested();
        long entries = Splitting.atMatches(context, text, length, between, betweenSize, -1, entrySeparator);
        int mark = writer.height();
        for (int index = 0; index < PackedArray.count(entries); index++) {
            long sides = Splitting.atMatches(
                    context,
                    PackedArray.address(entries, index),
                    PackedArray.length(entries, index),
                    within,
                    withinSize,
                    2,
                    keySeparator);
            writer.pushElements(sides, Encoding.OFFSETS);
            if (PackedArray.count(sides) == 1) {
                writer.pushNull();
            }
        }
        return builder.finish(context, mark);
    }
}
