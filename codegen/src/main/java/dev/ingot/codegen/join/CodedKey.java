package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.DictionaryMemo;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Spares a join the work on a dictionary-coded key's bytes: each thread hashes an entry once, and compares it with a
/// candidate only until one has been found equal.
record CodedKey(Expr key) {
    static Optional<CodedKey> of(List<Expr> keys, Columns columns) {
        return keys.size() == 1 && columns.shape(keys.getFirst()).form() == Form.CODE
                ? Optional.of(new CodedKey(keys.getFirst()))
                : Optional.empty();
    }

    /// The key's word, which `compute` gives for the first row of each entry.
    Code word(Row row, Function<Row, Code> compute) {
        Code slot = DictionaryMemo.slot(row, key, Long.BYTES);
        Variable word = row.block().declare("word", Storage.word(slot));
        Row first = row.when(word.isZero());
        first.block().assign(word, compute.apply(first));
        Storage.putWord(first.block(), slot, word);
        return word;
    }

    /// Whether the key equals that of the row at `entry`, as `equality` tests.
    ColumnReader matches(Expr equality, Function<Row, Code> entry) {
        return new ColumnReader(Shape.of(Primitive.BOOLEAN), row -> {
            Code slot = DictionaryMemo.slot(row, key, Long.BYTES);
            Code candidate = entry.apply(row);
            Variable equal = row.block().declare("equal", Storage.word(slot).isEqualTo(candidate));
            Row unsure = row.when(equal.not());
            unsure.block().assign(equal, unsure.test(equality));
            Storage.putWord(unsure.block().when(equal), slot, candidate);
            return SqlValue.ofBoolean(Code.FALSE, equal);
        });
    }
}
