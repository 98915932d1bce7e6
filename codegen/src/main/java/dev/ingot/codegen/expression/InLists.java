package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import java.util.Objects;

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
        boolean text = carrier == Carrier.BYTES && !(list.value().type() instanceof NestedType);
        if (text
                && constants.size() == list.candidates().size()
                && constants.size() <= FEW
                && constants.stream().allMatch(InLists::isShortString)) {
            return amongShortStrings(Conversions.general(row, value), constants, row);
        }
        boolean floating = list.value().type().isFloating();
        if (constants.size() <= FEW
                || constants.size() < list.candidates().size()
                || !(carrier.isInteger() || floating || text)) {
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
        Code lookup = text
                ? set.invoke("containsString", general.first(), general.second())
                : floating
                        ? set.invoke("containsFloating", general.first().to(double.class))
                        : set.invoke("containsInteger", general.integer());
        Code found = row.block().let("found", value.isNotNull().andThen(lookup));
        boolean hasNull = constants.stream().anyMatch(constant -> constant.value() == null);
        return SqlValue.ofBoolean(hasNull ? found.not() : value.isNull(), found);
    }

    private static boolean isShortString(Literal constant) {
        return constant.value() != null && Bytes.of(constant.value()).length() < Long.BYTES;
    }

    /// Each candidate is one word, so the value's bytes are loaded once and nothing branches on them.
    private static SqlValue amongShortStrings(SqlValue value, List<Literal> constants, Row row) {
        Code length = value.isNull().choose(Code.ofInt(0), value.second());
        Code word = row.block().let("word", Code.call(Strings.class, "shortWord", value.first(), length));
        Code found = Code.FALSE;
        for (Literal constant : constants) {
            byte[] bytes = Bytes.of(Objects.requireNonNull(constant.value())).toArray();
            found = found.or(word.isEqualTo(row.parameter(
                    "literal", Strings.shortWord(row.program().constants().copyOf(bytes), bytes.length))));
        }
        return SqlValue.ofBoolean(value.isNull(), found);
    }
}
