package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/// A cast of a nested value, part by part: to a type of the same build, or to STRING. All threads share it.
public final class NestedCast {
    private final NestedType from;
    private final boolean castsParts;
    /// An array's element, a struct's fields, or a map's key and value.
    private final PackedStruct sources;
    private final PackedStruct targets;
    private final PartCast[] casts;

    private NestedCast(NestedType from, DataType to, ZoneId zone, boolean orNull) {
        this.from = from;
        sources = new PackedStruct(from.children());
        targets = new PackedStruct(
                to instanceof NestedType nested
                        ? nested.children()
                        : from.children().stream().map(PartText::printable).toList());
        castsParts = !targets.types().equals(sources.types());
        casts = new PartCast[sources.types().size()];
        Arrays.setAll(
                casts,
                part -> new PartCast(
                        sources.types().get(part),
                        targets.types().get(part),
                        zone,
                        orNull && !(part == 0 && to instanceof NestedType.MapType)));
    }

    /// With `orNull`, a part that has no counterpart becomes NULL. A map's key cannot, and still fails.
    public static ScalarFunction bind(DataType from, DataType to, ZoneId zone, boolean orNull) {
        Binding binding = new Binding(orNull ? "try_cast" : "cast", List.of(from), to);
        if (from == Primitive.VOID) {
            return binding.to(ToText.class, "fromLong"); // never called
        }
        if (NestedType.differOnlyInNames(from, to)) {
            return binding.with(ScalarFunction.Trait.RETURNS_SLICE).to(ToText.class, "sameBytes");
        }
        NestedCast cast = new NestedCast((NestedType) from, to, zone, orNull);
        return binding.canFailIf(Arrays.stream(cast.casts).anyMatch(PartCast::canFail))
                .to(NestedCast.class, to instanceof NestedType ? "convert" : "spell", cast);
    }

    public static long convert(FunctionContext context, long value, int length, NestedCast cast) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        cast.pushParts(context, value);
        switch (cast.from) {
            case NestedType.ArrayType _ -> writer.endArray(mark, cast.targets.encoding(0));
            case NestedType.StructType _ -> writer.endStruct(cast.targets);
            case NestedType.MapType _ ->
                writer.endMap(mark, cast.targets.encoding(0), cast.targets.encoding(1), PackedMap.LAYOUT);
        }
        return Results.top(context);
    }

    public static long spell(FunctionContext context, long value, int length, NestedCast cast) {
        long printable = cast.castsParts ? convert(context, value, length, cast) : value;
        TextBuffer text = context.startText(PartText.expectedLength(cast.castsParts ? context.length : length));
        PartText.append(text, cast.from, printable, cast.targets);
        return text.finish();
    }

    private void pushParts(FunctionContext context, long value) {
        switch (from) {
            case NestedType.ArrayType _ -> {
                for (int index = 0; index < PackedArray.count(value); index++) {
                    pushElement(context, value, 0, index);
                }
            }
            case NestedType.MapType _ -> {
                for (int index = 0; index < PackedMap.count(value); index++) {
                    pushElement(context, PackedMap.keys(value), 0, index);
                    pushElement(context, PackedMap.values(value), 1, index);
                }
            }
            case NestedType.StructType _ -> {
                for (int field = 0; field < casts.length; field++) {
                    context.nested().pushField(value, sources, field);
                    casts[field].apply(context);
                }
            }
        }
    }

    private void pushElement(FunctionContext context, long array, int part, int index) {
        context.nested().pushElement(array, sources.encoding(part), index);
        casts[part].apply(context);
    }
}
