package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.vector.Encoding;
import org.jspecify.annotations.Nullable;

/// One loop over a batch's selected rows, as a method of the generated class.
public final class Step {
    private final PipelineBuilder pipeline;
    private final Block before;
    private final Row row;
    private final Variable index;
    private final Code position;
    private final Code count;
    private final Block after;
    private @Nullable Code context;
    private @Nullable Variable selected;

    Step(PipelineBuilder pipeline, MethodBuilder method) {
        this.pipeline = pipeline;
        this.count = method.invariant("count", pipeline.count());
        Block body = method.body();
        before = body.when(Code.TRUE);
        Block.Loop loop = body.countTo(this.count);
        after = body;
        row = new Row(new Row.Site(pipeline.program(), method, pipeline.columns(), this::context), loop.body());
        index = loop.counter();
        position = loop.body()
                .declare(
                        "position",
                        pipeline.selectsEveryRow()
                                ? index.to(long.class)
                                : Storage.integer(
                                        Encoding.INT32,
                                        row.invariant("selection", pipeline.selection())
                                                .element(index, Integer.BYTES)));
    }

    public Block before() {
        return before;
    }

    public Row row() {
        return row;
    }

    public Block after() {
        return after;
    }

    public Code count() {
        return count;
    }

    public Code position() {
        return position;
    }

    /// The row's place in a buffer that is filled without gaps.
    public Code denseSlot(Code buffer, int width) {
        return row.invariant("buffer", buffer).element(index, width);
    }

    /// The row's place in a buffer that has one for each position.
    public Code slot(Code buffer, int width) {
        return row.invariant("buffer", buffer).element(position, width);
    }

    public Code index() {
        return index;
    }

    /// How many rows [#select] has written before the current one.
    public Variable selected() {
        if (selected == null) {
            selected = before.declare("kept", Code.ofInt(0));
        }
        return selected;
    }

    /// Writes the positions at which `condition` holds to `selection`, without a branch, and returns their count.
    public Code select(Code condition, Code selection) {
        Variable kept = selected();
        Storage.put(
                row.block(),
                Encoding.INT32,
                row.invariant("survivors", selection).element(kept, Integer.BYTES),
                position);
        row.block().assign(kept, kept.plus(condition.to(int.class)));
        return kept;
    }

    /// Leaves only the rows at which `condition` holds to the steps that follow. It may be a number, 0 or 1.
    public void keepIf(Code condition) {
        pipeline.narrow(after, select(condition, pipeline.survivors()));
    }

    /// Has `block` free the strings that this step has computed. They otherwise last until its next batch.
    public void forgetStrings(Block block) {
        if (context != null) {
            block.run(context.invoke("arena").invoke("reset"));
        }
    }

    private Code context() {
        if (context == null) {
            context = pipeline.program()
                    .object(
                            FunctionContext.class,
                            workspace -> new FunctionContext(
                                    new Arena(workspace.resources().allocator()), workspace.rows()));
            forgetStrings(before);
        }
        return context;
    }
}
