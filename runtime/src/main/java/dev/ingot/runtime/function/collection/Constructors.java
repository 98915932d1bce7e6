package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Makes nested values of any number of operands, NULL or not. The analyzer works out their types.
public final class Constructors {
    private Constructors() {}

    public static ScalarFunction bindArray(DataType element, int count) {
        return new Binding("array", Collections.nCopies(count, element), new NestedType.ArrayType(element))
                .passing()
                .stacking(0, count)
                .to(Constructors.class, "array", PackedArray.encoding(element));
    }

    public static ScalarFunction bindStruct(NestedType.StructType type) {
        PackedStruct layout = PackedStruct.of(type);
        return new Binding("struct", layout.types(), type)
                .passing()
                .stacking(0, layout.types().size())
                .to(Constructors.class, "struct", layout);
    }

    /// Its operands are a key, its value, the next key and so on.
    public static ScalarFunction bindMap(NestedType.MapType type, int entries) {
        List<DataType> operands = IntStream.range(0, 2 * entries)
                .mapToObj(index -> index % 2 == 0 ? type.key() : type.value())
                .toList();
        return new Binding("map", operands, type)
                .canFailIf(entries > 0)
                .passing()
                .stacking(0, operands.size())
                .to(Constructors.class, "map", new MapBuilder(type));
    }

    /// Whether a function is one that [#bindArray] or [#bindStruct] gave, so that its operands are its result's parts.
    public static boolean listsParts(ScalarFunction function) {
        return function.method().getDeclaringClass() == Constructors.class
                && !(function.resultType() instanceof NestedType.MapType);
    }

    public static long array(FunctionContext context, int mark, Encoding encoding) {
        return Results.array(context, mark, encoding);
    }

    public static long struct(FunctionContext context, int mark, PackedStruct layout) {
        context.nested().endStruct(layout);
        return Results.top(context);
    }

    public static long map(FunctionContext context, int mark, MapBuilder builder) {
        return builder.finish(context, mark);
    }
}
