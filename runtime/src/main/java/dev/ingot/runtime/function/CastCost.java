package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Ranks implicit casts, so that a call takes the overload that Spark would.
final class CastCost {
    /// Where an operand goes when no overload takes it as it is or merely widened, best first.
    private static final List<DataType> PREFERRED = List.of(
            Primitive.STRING,
            Primitive.DOUBLE,
            Primitive.BIGINT,
            Primitive.INT,
            Primitive.TIMESTAMP,
            Primitive.DATE,
            Primitive.TIMESTAMP_NTZ);

    private static final List<DataType> INTEGERS =
            List.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);

    private static final int WIDENING_STEP = 10;
    private static final int CONVERSION = 100;
    private static final int TO_TEXT = 1000;

    private CastCost() {}

    static int of(CallSite call) {
        int total = 0;
        for (int i = 0; i < call.types().size(); i++) {
            total += of(call.operands().get(i).type(), call.type(i));
        }
        return total;
    }

    static boolean narrows(DataType from, DataType to) {
        return from.isNumeric() && to.isNumeric() && width(to) < width(from);
    }

    static boolean widens(DataType from, DataType to) {
        return from.isNumeric() && to.isNumeric() && width(to) > width(from);
    }

    private static int of(DataType from, DataType to) {
        if (from.equals(to)) {
            return 0;
        }
        if (widens(from, to)) {
            return WIDENING_STEP * (width(to) - width(from));
        }
        int preference = PREFERRED.contains(to) ? PREFERRED.indexOf(to) : PREFERRED.size();
        return from == Primitive.VOID ? preference : preference + (to == Primitive.STRING ? TO_TEXT : CONVERSION);
    }

    /// A numeric type's place in the order of widening: integers, decimals, FLOAT, DOUBLE.
    private static int width(DataType type) {
        if (type.isIntegral()) {
            return INTEGERS.indexOf(type);
        }
        return INTEGERS.size() + (type instanceof DecimalType ? 0 : type == Primitive.FLOAT ? 1 : 2);
    }
}
