package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;

/// `concat_ws`, of a separator and any number of strings and arrays of strings.
public final class Separated {
    private Separated() {}

    public static ScalarFunction bind(List<DataType> types) {
        boolean[] arrays = new boolean[types.size() - 1];
        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = types.get(i + 1) instanceof NestedType;
        }
        return new Binding("concat_ws", types, Primitive.STRING)
                .passing(0)
                .stacking(1, types.size())
                .to(Separated.class, "join", new ArrayOperands(arrays));
    }

    /// Tells which of a call's stacked operands are arrays.
    public static final class ArrayOperands {
        private final boolean[] flags;

        ArrayOperands(boolean[] flags) {
            this.flags = flags;
        }
    }

    public static long join(FunctionContext context, long separator, int size, int mark, ArrayOperands arrays) {
        NestedWriter stack = context.nested();
        int first = stack.height();
        for (int part = mark; part < first; part++) {
            if (arrays.flags[part - mark] && !stack.isNull(part)) {
                stack.pushElements(stack.first(part), Encoding.OFFSETS);
            } else {
                stack.pushCopy(part);
            }
        }
        long total = 0;
        for (int part = first; part < stack.height(); part++) {
            total += stack.isNull(part) ? 0 : stack.second(part) + size;
        }
        long result = context.allocateResult(Math.max(total - size, 0));
        long end = result;
        for (int part = first, gap = 0; part < stack.height(); part++) {
            if (!stack.isNull(part)) {
                end = Compose.append(Compose.append(end, separator, gap), stack.first(part), (int) stack.second(part));
                gap = size;
            }
        }
        stack.truncate(mark);
        return result;
    }
}
