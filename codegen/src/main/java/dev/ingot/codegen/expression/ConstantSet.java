package dev.ingot.codegen.expression;

import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.IntegerSets;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/// The numbers or strings of a long IN list. Any thread may look things up.
public final class ConstantSet {
    private record Text(long address, int length, @Nullable Text sameHash) {}

    private final LongHashSet integers;
    private final Long2ObjectHashMap<Text> strings = new Long2ObjectHashMap<>();

    ConstantSet(List<Literal> constants, Arena arena) {
        boolean areStrings = Lists.all(constants, constant -> constant.type().carrier() == Carrier.BYTES);
        integers = IntegerSets.withRoomFor(areStrings ? 0 : constants.size());
        for (Literal constant : constants) {
            Object value = constant.value();
            if (value != null && constant.type().carrier() == Carrier.BYTES) {
                byte[] bytes = Bytes.of(value).toArray();
                long address = arena.copyOf(bytes);
                long hash = Strings.hash(address, bytes.length);
                strings.put(hash, new Text(address, bytes.length, strings.get(hash)));
            } else if (value instanceof Number number && constant.type().isFloating()) {
                integers.add(bits(number.doubleValue()));
            } else {
                Literals.integer(constant).ifPresent(integers::add);
            }
        }
    }

    public boolean containsInteger(long value) {
        return integers.contains(value);
    }

    public boolean containsFloating(double value) {
        return integers.contains(bits(value));
    }

    public boolean containsString(long address, int length) {
        for (Text text = strings.get(Strings.hash(address, length)); text != null; text = text.sameHash()) {
            if (Strings.equal(address, length, text.address(), text.length())) {
                return true;
            }
        }
        return false;
    }

    /// The same for both zeros, and for every NaN.
    private static long bits(double value) {
        return Double.doubleToLongBits(value + 0.0);
    }
}
