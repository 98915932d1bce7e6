package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.KeyPacking;
import dev.ingot.codegen.pipeline.Lane;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.stage.RowStage;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.hash.GroupMerger;
import dev.ingot.runtime.hash.Grouper;
import dev.ingot.runtime.hash.HashGrouper;
import dev.ingot.runtime.hash.RunGrouper;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.nested.PositiveZeros;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/// Ends pipelines in an aggregate. Each thread groups its own rows, and the threads' groups are then merged.
/// What is known of the keys decides how a row finds its group.
public final class Aggregation {
    private static final long TINY_ARRAY_SLOTS = 1 << 12;
    private static final long CACHED_ARRAY_SLOTS = 1 << 16;
    private static final long LARGEST_ARRAY_BYTES = 64 << 20;
    private static final int ARRAY_BYTES_PER_ROW = 64;
    /// A slot costs as much to visit as this many bytes do to clear.
    private static final int SMALL_SLOT_BYTES = 8;
    private static final long PARTIAL_GROUP_LIMIT = 1 << 16;
    private static final long GROUP_LIMIT = 1 << 19;
    private static final int MAX_PARTITION_BITS = 8;

    private final HashAggregate node;
    private final PipelineGroup group;
    private final QueryResources resources;
    private final List<PipelineBuilder> inputs;
    private final List<Expr> keys;
    private final List<Shape> keyShapes;
    private final GroupRow layout;
    private final GroupMerger merger;

    public Aggregation(HashAggregate node, PipelineGroup group, List<PipelineBuilder> inputs) {
        this.node = node;
        this.group = group;
        this.resources = group.resources();
        this.inputs = inputs;
        keys = Lists.map(node.keys(), key -> withPositiveZeros(key.value()));
        keyShapes = Lists.map(keys, key -> PipelineBuilder.shape(inputs, key));
        layout = new GroupRow(node, inputs, keyShapes);
        merger = new GroupMerger(layout.payloadBytes(), new GroupCombiner.Factory(layout, group), resources);
    }

    public Stage run() {
        long slots = layout.packing().map(KeyPacking::words).orElse(Long.MAX_VALUE);
        boolean inRuns = layout.packing().isPresent()
                && keys.size() == 1
                && keyShapes.getFirst().ascending()
                && slots > CACHED_ARRAY_SLOTS;
        List<RowPage> groups = inRuns ? byRuns() : suitsArray(slots) ? byArray((int) slots) : byHash();
        return new RowStage(groups, layout.outputs(keys.size(), inRuns), resources.allocator(), weight(groups));
    }

    /// A state that grows with its rows takes about as long to finish as they took to add.
    private long weight(List<RowPage> groups) {
        boolean grows = Lists.any(
                node.calls(),
                call -> call.function() instanceof AggregateFunction.Stateful state
                        && !state.aggregator().isFlat());
        return grows ? 1 + group.runner().latestRows() / Math.max(1, RowPage.countRows(groups)) : 1;
    }

    private static Expr withPositiveZeros(Expr key) {
        return key.type() instanceof NestedType nested && NestedType.contains(nested, DataType::isFloating)
                ? new Call(PositiveZeros.of(nested), List.of(key))
                : key;
    }

    private boolean suitsArray(long slots) {
        return slots <= TINY_ARRAY_SLOTS
                || (slots <= LARGEST_ARRAY_BYTES / layout.payloadBytes()
                        && slots * resources.threads() * Math.max(SMALL_SLOT_BYTES, layout.payloadBytes())
                                <= ARRAY_BYTES_PER_ROW * inputRows());
    }

    /// The key word is the group's index in an array, so one loop does it all.
    private List<RowPage> byArray(int slots) {
        int payload = layout.payloadBytes();
        for (PipelineBuilder input : inputs) {
            input.describe(keys.isEmpty() ? "Aggregate" : "Aggregate by array");
            Step step = input.step("aggregate");
            Row row = step.row();
            Code first = row.invariant(
                    "groups",
                    input.program()
                            .number(workspace -> ((ArrayLane) workspace.get(Lane.class)).array() - RowBytes.KEY_WORD));
            if (keys.isEmpty()) {
                layout.updateAll(input, step, first);
                continue;
            }
            Code word = layout.packing().orElseThrow().pack(row, evaluate(row, keys));
            Code slot =
                    word.is(0) ? word : Code.call(Support.class, "checkedSlot", word, row.parameter("slots", slots));
            layout.update(row, row.block().let("group", first.element(slot, payload)));
        }
        List<ArrayLane> lanes = group.run(
                () -> new ArrayLane(resources.allocator().allocateZeroed((long) slots * payload)), inputRows());
        return merge(() -> {
            List<RowPage> groups =
                    lanes.isEmpty() ? List.of() : merger.mergeArrays(Lists.map(lanes, ArrayLane::array), slots);
            lanes.forEach(lane -> resources.allocator().free(lane.array()));
            return keys.isEmpty() && groups.isEmpty()
                    ? List.of(new RowPage(resources.allocator().allocateZeroed(layout.stride()), 1, layout.stride()))
                    : groups;
        });
    }

    private List<RowPage> byRuns() {
        inputs.forEach(input ->
                locateAndUpdate(input, "Aggregate by runs", RunGrouper.class, lane -> ((RunLane) lane).grouper));
        List<RunLane> lanes = group.run(
                () -> new RunLane(new RunGrouper(new Arena(resources.allocator()), layout.stride())), inputRows());
        return merge(() -> merger.mergeRuns(
                lanes.stream().flatMap(lane -> lane.grouper.runs().stream()).toList()));
    }

    private List<RowPage> byHash() {
        inputs.forEach(input -> locateAndUpdate(
                input,
                node.partial() ? "Partial aggregate by hash" : "Aggregate by hash",
                HashGrouper.class,
                lane -> ((HashLane) lane).grouper()));
        int threadBits = Integer.SIZE - Integer.numberOfLeadingZeros(4 * resources.threads());
        int partitionBits = node.partial()
                ? 0
                : Math.min(Math.max(threadBits, RowPartitioner.bitsFor((long) inputRows()) + 1), MAX_PARTITION_BITS);
        long expected = (long) Math.min(node.estimatedRows(), inputRows() / resources.threads());
        Allocator unmerged = resources.allocator().child();
        List<HashLane> lanes = group.run(
                () -> new HashLane(new HashGrouper(
                        unmerged,
                        new Arena(unmerged),
                        layout.stride(),
                        partitionBits,
                        expected,
                        node.partial() ? PARTIAL_GROUP_LIMIT : GROUP_LIMIT)),
                inputRows());
        return merge(() -> {
            List<List<List<RowPage>>> tables =
                    Lists.map(lanes, lane -> lane.grouper().drain());
            if (node.partial()
                    || lanes.isEmpty()
                    || (lanes.size() == 1 && lanes.getFirst().grouper().isExact())) {
                return tables.stream()
                        .flatMap(List::stream)
                        .flatMap(List::stream)
                        .toList();
            }
            List<RowPage> merged = merger.mergePartitions(tables);
            unmerged.close();
            return merged;
        });
    }

    /// One loop makes the batch's key words, a precompiled grouper finds their groups, and another loop updates those.
    private <G extends Grouper> void locateAndUpdate(
            PipelineBuilder input, String description, Class<G> type, Function<Lane, G> grouperOf) {
        input.describe(description);
        Code grouper = input.program().object(type, workspace -> grouperOf.apply(workspace.get(Lane.class)));
        Code groups = input.program().batchBuffer(Long.BYTES);
        Optional<CodedKeys> coded = layout.packing().isPresent() ? Optional.empty() : CodedKeys.of(node, input);
        if (coded.isEmpty()) {
            List<Expr> settled = locate(input, grouper, groups);
            Step updating = input.step("aggregate");
            layout.update(updating.row(), settle(updating, settled, grouper, groups));
            return;
        }
        Code spread = coded.get().locateOnce(groups, () -> {
            List<Expr> settled = locate(input, grouper, groups);
            Step settling = input.step("settle");
            Code found = settle(settling, settled, grouper, groups);
            Storage.putWord(settling.row().block(), settling.denseSlot(groups, Long.BYTES), found);
        });
        Step updating = input.step("aggregate");
        Row row = updating.row();
        layout.update(row, row.block().let("group", Storage.word(updating.denseSlot(spread, Long.BYTES))));
    }

    /// Lists in `groups` one that has each row's key word, and returns where later steps find the keys.
    private List<Expr> locate(PipelineBuilder input, Code grouper, Code groups) {
        Code words = input.program().batchBuffer(Long.BYTES);
        Step keying = input.step("key");
        List<SqlValue> values = evaluate(keying.row(), keys);
        Code word = layout.packing()
                .map(packing -> packing.pack(keying.row(), values))
                .orElseGet(() -> Comparisons.hash(keying.row().block(), values));
        Storage.putWord(keying.row().block(), keying.denseSlot(words, Long.BYTES), word);
        List<Expr> settled = new ArrayList<>(keys);
        for (int i = 0; i < keys.size() && layout.packing().isEmpty(); i++) {
            if (input.columns().weight(keys.get(i)) > 1) {
                settled.set(i, input.remember(keying, List.of(values.get(i))).getFirst());
            }
        }
        keying.after().run(grouper.invoke("locate", words, keying.count(), groups));
        return settled;
    }

    /// The current row's group: the listed one, unless that merely has the same hash.
    private Code settle(Step step, List<Expr> settled, Code grouper, Code groups) {
        Row row = step.row();
        Variable found = row.block().declare("group", Storage.word(step.denseSlot(groups, Long.BYTES)));
        if (layout.packing().isEmpty()) {
            layout.settle(row, found, evaluate(row, settled), grouper);
        }
        return found;
    }

    private List<SqlValue> evaluate(Row row, List<Expr> expressions) {
        List<SqlValue> values = new ArrayList<>();
        for (int i = 0; i < expressions.size(); i++) {
            values.add(Comparisons.normalize(row.evaluate(expressions.get(i), keyShapes.get(i)))
                    .let(row.block(), "key"));
        }
        return values;
    }

    private List<RowPage> merge(Supplier<List<RowPage>> work) {
        return group.runner()
                .finish("Merge groups", resources.allocator(), work, RowPage::countRows, node.estimatedRows());
    }

    private double inputRows() {
        return node.input().estimatedRows();
    }

    private record ArrayLane(long array) implements Lane {}

    private record HashLane(HashGrouper grouper) implements Lane {}

    private static final class RunLane implements Lane {
        final RunGrouper grouper;
        private int position;

        RunLane(RunGrouper grouper) {
            this.grouper = grouper;
        }

        @Override
        public void beginMorsel(int morsel) {
            position = morsel;
        }

        @Override
        public void endMorsel() {
            grouper.endMorsel(position);
        }
    }
}
