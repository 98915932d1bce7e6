package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.Lane;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowPage;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/// Ends pipelines by writing each row out behind its key word.
public final class RowWriter implements Lane {
    /// What becomes of a row that can match nothing.
    enum Unmatchable {
        DROP,
        SET_ASIDE
    }

    private final RowBuffer keyed;
    private final RowBuffer unkeyed;

    RowWriter(Allocator allocator, int stride) {
        Arena arena = new Arena(allocator);
        keyed = new RowBuffer(arena, stride);
        unkeyed = new RowBuffer(arena, stride);
    }

    public RowBuffer keyed() {
        return keyed;
    }

    public RowBuffer unkeyed() {
        return unkeyed;
    }

    /// Adds the step that writes the word for `keys`, and has `payload` write the rest of the row.
    static void apply(
            PipelineBuilder pipeline,
            KeyWords words,
            List<Expr> keys,
            int stride,
            Unmatchable unmatchable,
            BiConsumer<Row, Code> payload) {
        Step step = pipeline.step("write");
        Code lane = pipeline.program().object(RowWriter.class, workspace -> (RowWriter) workspace.get(Lane.class));
        Variable next = step.before().declare("next", lane.invoke("keyed").invoke("reserve", step.count()));
        KeyWords.Word word = words.compute(step.row(), keys);
        Code matchable = step.row().block().let("matchable", word.matchable());

        Row row = unmatchable == Unmatchable.DROP ? step.row().when(matchable) : step.row();
        Code keyed = unmatchable == Unmatchable.DROP ? Code.TRUE : matchable;
        Code address = row.block()
                .declare("row", keyed.choose(next, lane.invoke("unkeyed").invoke("append")));
        Storage.putWord(row.block(), address, word.value());
        payload.accept(row, address);
        row.block().assign(next, next.plus(keyed.choose(Code.ofInt(stride), Code.ofInt(0))));
        step.after().run(lane.invoke("keyed").invoke("commit", next));
    }

    static List<RowPage> pages(List<RowWriter> lanes, Function<RowWriter, RowBuffer> buffer) {
        return lanes.stream()
                .flatMap(lane -> buffer.apply(lane).drain().stream())
                .toList();
    }
}
