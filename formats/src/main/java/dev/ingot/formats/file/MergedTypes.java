package dev.ingot.formats.file;

import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType.ArrayType;
import dev.ingot.runtime.type.NestedType.MapType;
import dev.ingot.runtime.type.NestedType.StructType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Finds the types that hold the values of several files without loss.
final class MergedTypes {
    /// A DOUBLE holds every integer of this many digits.
    private static final int DOUBLE_DIGITS = 15;

    private MergedTypes() {}

    /// The columns of `known`, widened, and then those that only `added` has.
    static List<Column> merge(List<Column> known, List<Column> added) {
        if (known.equals(added)) {
            return known;
        }
        List<Column> merged = new ArrayList<>(known);
        int[] places = places(added, known);
        for (int index = 0; index < places.length; index++) {
            Column column = added.get(index);
            if (places[index] < 0) {
                merged.add(column);
            } else {
                Column earlier = known.get(places[index]);
                merged.set(
                        places[index], new Column(earlier.name(), wider(earlier.type(), column.type(), column.name())));
            }
        }
        return merged;
    }

    /// Where each of `wanted` is among `found`, or -1. Case is ignored, and names that repeat pair up in order.
    static int[] places(List<Column> wanted, List<Column> found) {
        int[] places = new int[wanted.size()];
        if (wanted.equals(found)) {
            Arrays.setAll(places, index -> index);
            return places;
        }
        Map<String, Deque<Integer>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int index = 0; index < found.size(); index++) {
            byName.computeIfAbsent(found.get(index).name(), _ -> new ArrayDeque<>())
                    .add(index);
        }
        Arrays.setAll(places, index -> {
            Deque<Integer> named = byName.get(wanted.get(index).name());
            return named == null || named.isEmpty() ? -1 : named.remove();
        });
        return places;
    }

    static int scale(DataType exact) {
        return exact instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static DataType wider(DataType known, DataType added, String name) {
        if (known.equals(added) || added == Primitive.VOID) {
            return known;
        }
        DataType wider = switch (known) {
            case Primitive.VOID -> added;
            case ArrayType(DataType element)
            when added instanceof ArrayType other -> new ArrayType(wider(element, other.element(), name));
            case MapType(DataType key, DataType value)
            when added instanceof MapType other ->
                new MapType(wider(key, other.key(), name), wider(value, other.value(), name));
            case StructType(List<Column> fields)
            when added instanceof StructType other -> new StructType(merge(fields, other.fields()));
            case Primitive.DATE -> added == Primitive.TIMESTAMP_NTZ ? added : null;
            case Primitive.TIMESTAMP_NTZ -> added == Primitive.DATE ? known : null;
            default -> known.isNumeric() && added.isNumeric() ? widerNumber(known, added) : null;
        };
        if (wider == null) {
            throw FileErrors.damaged(name + " is " + added.sql() + " here and " + known.sql()
                            + " in the files before, and no type holds both without loss")
                    .withHint("read the files apart, cast the column, and combine them with UNION ALL");
        }
        return wider;
    }

    private static @Nullable DataType widerNumber(DataType left, DataType right) {
        if (left.isFloating() || right.isFloating()) {
            return fitsDouble(left) && fitsDouble(right) ? Primitive.DOUBLE : null;
        }
        if (left.isIntegral() && right.isIntegral()) {
            return wholeDigits(left) > wholeDigits(right) ? left : right;
        }
        int scale = Math.max(scale(left), scale(right));
        int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
        return precision <= DecimalType.MAX_PRECISION ? new DecimalType(precision, scale) : null;
    }

    private static boolean fitsDouble(DataType number) {
        return number.isFloating() || (scale(number) == 0 && wholeDigits(number) <= DOUBLE_DIGITS);
    }

    private static int wholeDigits(DataType exact) {
        return DecimalTypes.integerDigits(DecimalTypes.of(exact));
    }
}
