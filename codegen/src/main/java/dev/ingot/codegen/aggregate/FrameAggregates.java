package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.program.GeneratedCode;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.window.Folder;
import dev.ingot.runtime.window.FrameEdge;
import dev.ingot.runtime.window.FrameFolds;
import dev.ingot.runtime.window.FrameResults;
import dev.ingot.runtime.window.Partitions;
import dev.ingot.runtime.window.StateTree;
import dev.ingot.runtime.window.WindowFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The aggregates over one frame of a window, as the generated loop that runs a [Folder]'s steps. A state is the row of
/// a group without keys, so whatever can be grouped can be framed.
///
/// Either all the calls [#growsWithRows], for [FrameResults], or none does, for [FrameFolds].
public final class FrameAggregates {
    private final GroupRow layout;
    private final List<RowValue> results;
    private final boolean grows;
    private final RowFormat finished = new RowFormat(0);
    private final List<RowField> finishedFields;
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
        this.grows = growsWithRows(node.calls().getFirst());
        this.finishedFields = grows ? Lists.map(results, result -> finished.add(result.shape())) : List.of();
        this.partitions = partitions;
        this.group = group;
        this.program = group.runner().newProgram();
        inputs.forEach((column, field) -> columns.bind(
                column,
                new ColumnReader(field.shape(), row -> field.read(row, row.once(this, "row", () -> Code.ofLong(0))))));
        generate();
    }

    /// Whether a call's state reaches beyond its row, so that copying the row does not copy it.
    public static boolean growsWithRows(AggregateCall call) {
        return call.function() instanceof AggregateFunction.Stateful function
                && !function.aggregator().isFlat();
    }

    /// A call's result, as it is read from the address that the function gives.
    public RowValue result(int call) {
        return grows ? finishedFields.get(call) : results.get(call);
    }

    /// Makes each thread's function.
    ///
    /// @param shared has memory for what the threads share
    public Function<QueryResources, WindowFunction> over(
            FrameEdge start, FrameEdge end, long maxRows, QueryResources shared) {
        if (grows) {
            return own -> new FrameResults(start, end, new GeneratedFolder(own.allocator()), finished.stride(), own);
        }
        StateTree tree = maxRows <= 2 * StateTree.LEAF_ROWS
                ? StateTree.NONE
                : StateTree.of(partitions, layout.stride(), GeneratedFolder::new, shared);
        return own -> new FrameFolds(start, end, tree, new GeneratedFolder(own.allocator()), own);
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
        Code context = program.object(FunctionContext.class, workspace -> new FunctionContext(scratch(workspace)));
        Block.Loop loop = method.body().countTo(method.invariant("count", folder.member("count")));
        Row row = new Row(new Row.Site(program, method, columns, () -> context), loop.body());
        Block block = row.block();
        Code step = block.let(
                "step", row.invariant("steps", folder.member("steps")).element(loop.counter(), Folder.STEP_BYTES));
        Variable target = block.declare("target", Storage.word(step));
        Code base = block.let("base", Storage.word(step.plus(Folder.BASE_OFFSET)));
        Code other = block.let("other", Storage.word(step.plus(Folder.OTHER_OFFSET)));
        if (grows) {
            // What a state keeps lasts only as long as the state.
            Code kept = program.once(Arena.class, () -> program.object(Arena.class, FrameAggregates::scratch));
            block.when(base.compare(CompareOp.NOT_EQUAL, target)).run(kept.invoke("reset"));
        }
        for (int offset = RowBytes.KEY_WORD; offset < layout.stride(); offset += Long.BYTES) {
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
        if (grows) {
            finish(row, target, other, folder);
            block.run(context.invoke("arena").invoke("reset"));
        } else {
            layout.merge(row.when(other.isNotZero()), target, other, Code.ofLong(0));
            method.body().run(context.invoke("arena").invoke("reset"));
        }
    }

    private void finish(Row row, Code state, Code destination, Code folder) {
        for (int call = 0; call < results.size(); call++) {
            SqlValue value = results.get(call).read(row, state);
            if (value.shape().form() == Form.BYTES) {
                Code copy = Code.call(Support.class, "keep", folder.member("results"), value.first(), value.second());
                value = new SqlValue(
                        value.shape(), value.isNull(), value.isNull().choose(Code.ofLong(0), copy), value.second());
            }
            finishedFields.get(call).write(row, destination, value);
        }
    }

    private static Arena scratch(Workspace workspace) {
        return new Arena(workspace.resources().allocator());
    }

    private final class GeneratedFolder extends Folder {
        private final GeneratedCode code;

        GeneratedFolder(Allocator scratch) {
            super(partitions, layout.stride(), scratch, group.resources().cancellation());
            Workspace workspace = new Workspace(group.resources().withAllocator(scratch));
            workspace.put(Folder.class, this);
            code = program.instantiate(compiled(), workspace);
        }

        @Override
        protected void run() {
            code.run(0);
        }
    }
}
