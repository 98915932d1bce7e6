package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.DictionaryMemo;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.runtime.hash.HashJoinTable;
import dev.ingot.runtime.hash.JoinTable;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/// Spares a join the work on a dictionary-coded key's bytes: each thread looks an entry of the dictionary up once.
record CodedKey(Expr key, HashJoinTable table) {
    /// Set in every remembered answer, so that "no row" differs from "not yet asked".
    private static final long KNOWN = 1;

    static Optional<CodedKey> of(List<JoinKey> keys, JoinTable table, Columns columns) {
        return keys.size() == 1
                        && columns.shape(keys.getFirst().probe()).form() == Form.CODE
                        && table instanceof HashJoinTable hashed
                ? Optional.of(new CodedKey(keys.getFirst().probe(), hashed))
                : Optional.empty();
    }

    /// The row's entry, or 0.
    ///
    /// @param accepts whether a candidate is to be the entry
    Code entry(Row row, KeyWords words, BiFunction<Row, Code, Code> accepts) {
        Code slot = DictionaryMemo.slot(row, key, Long.BYTES);
        Variable answer = row.block().declare("answer", Storage.word(slot));
        Row first = row.when(answer.isZero());
        KeyWords.Word word = words.compute(first, List.of(key));
        Code candidate = first.block()
                .let(
                        "candidate",
                        row.program().constant(HashJoinTable.class, table).invoke("first", word.value()));
        first.block().assign(answer, Code.ofLong(KNOWN));
        Row found = first.when(word.matchable().and(candidate.isNotZero()));
        found.when(accepts.apply(found, candidate)).block().assign(answer, candidate.plus(Code.ofLong(KNOWN)));
        Storage.putWord(first.block(), slot, answer);
        return row.block().let("entry", answer.minus(Code.ofLong(KNOWN)));
    }
}
