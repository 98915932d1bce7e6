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
import dev.ingot.planner.expr.AggregateFunction.Stateful.Input;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.Tally;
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
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The aggregates over one frame of a window, as the generated loop that runs a [Folder]'s steps. A state is the row of
/// a group without keys, so whatever can be grouped can be framed.
///
/// All the calls have the same [Method].
public final class FrameAggregates {
    /// How neighbouring frames share their work.
    public enum Method {
        /// Copying its row copies the state, so [FrameFolds] merges it from parts.
        MERGE,
        /// The state reaches beyond its row. [FrameResults] keeps one, and adds rows to it.
        EXTEND,
        /// Likewise, and rows can also be taken out of it.
        SLIDE;

        public static Method of(AggregateCall call) {
            if (!(call.function() instanceof AggregateFunction.Stateful function)
                    || function.aggregator().isFlat()) {
                return MERGE;
            }
            return function.aggregator() instanceof Tally ? SLIDE : EXTEND;
        }
    }

    private final GroupRow layout;
    private final List<RowValue> results;
    private final boolean grows;
    private final boolean slides;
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
        Method method = Method.of(node.calls().getFirst());
        this.grows = method != Method.MERGE;
        this.slides = method == Method.SLIDE;
        this.finishedFields = grows ? Lists.map(results, result -> finished.add(result.shape())) : List.of();
        this.partitions = partitions;
        this.group = group;
        this.program = group.runner().newProgram();
        inputs.forEach((column, field) -> columns.bind(
                column,
                new ColumnReader(field.shape(), row -> field.read(row, row.once(this, "row", () -> Code.ofLong(0))))));
        generate();
    }

    /// The call with a [Tally] for its state, if that serves it and frames differ from row to row.
    public static AggregateCall suitedTo(Frame frame, AggregateCall call) {
        if (frame.equals(Frame.PARTITION)
                || !(call.function() instanceof AggregateFunction.Stateful function)
                || function.tallyFinisher() == null) {
            return call;
        }
        Expr value = call.arguments().getFirst();
        boolean weighted = function.input() == Input.VALUES && call.arguments().size() > 1;
        return new AggregateCall(
                call.target(),
                new AggregateFunction.Stateful(
                        function.name(), new Tally(value.type()), Input.VALUES, function.tallyFinisher()),
                List.of(value, weighted ? call.arguments().getLast() : Exprs.bigint(1)),
                false,
                call.filter());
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
            return own ->
                    new FrameResults(start, end, slides, new GeneratedFolder(own.allocator()), finished.stride(), own);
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
        if (slides) {
            forRows(row, block.declare("leaving", end), address, each -> layout.retract(each, target));
        }
        forRows(row, address, end, each -> layout.update(each, target));
        if (grows) {
            finish(row.when(other.isNotZero()), target, other, folder);
            block.run(context.invoke("arena").invoke("reset"));
        } else {
            layout.merge(row.when(other.isNotZero()), target, other, Code.ofLong(0));
            method.body().run(context.invoke("arena").invoke("reset"));
        }
    }

    private void forRows(Row row, Variable address, Code end, Consumer<Row> body) {
        Row each = row.in(row.block().whileTrue(address.compare(CompareOp.LESS, end)));
        each.define(this, address);
        body.accept(each);
        each.block()
                .assign(
                        address,
                        address.plus(row.parameter("stride", partitions.rows().stride())));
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
