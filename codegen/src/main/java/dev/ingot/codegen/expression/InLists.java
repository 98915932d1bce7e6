package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;

/// `IN` with a list: comparisons for a few candidates, and a set for many constants.
final class InLists {
    private static final int FEW = 8;

    private InLists() {}

    static SqlValue compile(InList list, Row row) {
        SqlValue value = row.evaluate(list.value());
        Carrier carrier = list.value().type().carrier();
        List<Literal> constants = list.candidates().stream()
                .filter(Literal.class::isInstance)
                .map(Literal.class::cast)
                .toList();
        if (constants.size() <= FEW
                || constants.size() < list.candidates().size()
                || !(carrier.isInteger() || carrier == Carrier.BYTES)) {
            return Branching.junction(
                    list.candidates(),
                    true,
                    row,
                    (reached, candidate) ->
                            ExprCompiler.compare(CompareOp.EQUAL, value, reached.evaluate(candidate), reached));
        }
        Code set = row.invariant(
                "candidates",
                row.program()
                        .constant(
                                ConstantSet.class,
                                new ConstantSet(constants, row.program().constants())));
        SqlValue general = Conversions.general(row, value);
        Code lookup = carrier == Carrier.BYTES
                ? set.invoke("containsString", general.first(), general.second())
                : set.invoke("containsInteger", general.integer());
        Code found = row.block().let("found", value.isNotNull().andThen(lookup));
        boolean hasNull = constants.stream().anyMatch(constant -> constant.value() == null);
        return SqlValue.ofBoolean(hasNull ? found.not() : value.isNull(), found);
    }
}
