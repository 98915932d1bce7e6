package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.program.GeneratedCode;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.window.Folder;
import dev.ingot.runtime.window.Partitions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The aggregates over one frame of a window, as the generated loop that runs a [Folder]'s steps. A state is the row of
/// a group without keys, so whatever can be grouped can be framed.
public final class FrameAggregates {
    private final GroupRow layout;
    private final List<RowValue> results;
    private final Partitions partitions;
    private final PipelineGroup group;
    private final Program program;
    private final Columns columns = new Columns();
    private @Nullable CompiledClass compiled;

    /// @param scan the pipeline over the window's rows, in which `inputs` are the columns
    public FrameAggregates(
            HashAggregate node,
            PipelineBuilder scan,
            Map<Attribute, RowValue> inputs,
            Partitions partitions,
            PipelineGroup group) {
        this.layout = new GroupRow(node, List.of(scan), List.of());
        this.results = layout.outputs(0, false);
        this.partitions = partitions;
        this.group = group;
        this.program = group.runner().newProgram();
        inputs.forEach((column, field) -> columns.bind(
                column,
                new ColumnReader(field.shape(), row -> field.read(row, row.once(this, "row", () -> Code.ofLong(0))))));
        generate();
    }

    public int stateBytes() {
        return layout.stride();
    }

    /// A call's result, as it is read from a state.
    public RowValue result(int call) {
        return results.get(call);
    }

    public Folder folder(Allocator scratch) {
        return new GeneratedFolder(this, scratch);
    }

    private synchronized CompiledClass compiled() {
        if (compiled == null) {
            compiled = group.runner().cache().get(program.source());
        }
        return compiled;
    }

    private void generate() {
        MethodBuilder method = program.code().entry("fold");
        Code folder = program.object(Folder.class, workspace -> workspace.get(Folder.class));
        Code context = program.object(
                FunctionContext.class,
                workspace -> new FunctionContext(new Arena(workspace.resources().allocator())));
        method.body().run(context.invoke("arena").invoke("reset"));
        Block.Loop loop = method.body().countTo(method.invariant("count", folder.member("count")));
        Row row = new Row(new Row.Site(program, method, columns, () -> context), loop.body());
        Block block = row.block();
        Code step = block.let(
                "step", row.invariant("steps", folder.member("steps")).element(loop.counter(), Folder.STEP_BYTES));
        Variable target = block.declare("target", Storage.word(step));
        Code base = block.let("base", Storage.word(step.plus(Folder.BASE_OFFSET)));
        for (int offset = RowBytes.KEY_WORD; offset < stateBytes(); offset += Long.BYTES) {
            Storage.putWord(block, target.plus(offset), Storage.word(base.plus(offset)));
        }
        Variable address = block.declare("row", Storage.word(step.plus(Folder.FROM_OFFSET)));
        Code end = block.let("end", Storage.word(step.plus(Folder.TO_OFFSET)));
        Row each = row.in(block.whileTrue(address.compare(CompareOp.LESS, end)));
        each.define(this, address);
        layout.update(each, target);
        each.block()
                .assign(
                        address,
                        address.plus(row.parameter("stride", partitions.rows().stride())));
        Code other = block.let("other", Storage.word(step.plus(Folder.OTHER_OFFSET)));
        layout.merge(row.when(other.isNotZero()), target, other, Code.ofLong(0));
    }

    private static final class GeneratedFolder extends Folder {
        private final GeneratedCode code;

        GeneratedFolder(FrameAggregates aggregates, Allocator scratch) {
            super(aggregates.partitions, aggregates.stateBytes(), scratch);
            Workspace workspace = new Workspace(aggregates.group.resources().withAllocator(scratch));
            workspace.put(Folder.class, this);
            code = aggregates.program.instantiate(aggregates.compiled(), workspace);
        }

        @Override
        protected void run() {
            code.run(0);
        }
    }
}
