package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.KeyPacking;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFlag;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The layout of a group: its keys, packed into the key word if they fit and stored otherwise, and its states.
final class GroupRow {
    /// What makes two calls one: they can then share a state.
    private record State(AggregateFunction function, List<Expr> arguments, Expr filter, DataType type) {}

    /// More would not fit in registers, and could have the method split, which turns its locals into fields.
    private static final int MOST_HELD_STATES = 6;

    private final RowFormat format = new RowFormat(RowBytes.KEY_WORD);
    private final @Nullable KeyPacking packing;
    private final List<RowField> storedKeys;
    private final Map<State, Accumulator> states = new LinkedHashMap<>();
    private final List<Accumulator> results = new ArrayList<>();
    private final @Nullable RowFlag inUse;

    GroupRow(HashAggregate node, List<PipelineBuilder> inputs, List<Shape> keys) {
        packing = KeyPacking.bySteps(keys).orElse(null);
        storedKeys = packing != null ? List.of() : Lists.map(keys, key -> format.add(key.asStable()));
        long maxRows = inputs.stream()
                .mapToLong(PipelineBuilder::maxRows)
                .reduce(0, (sum, rows) -> sum + rows < 0 ? Long.MAX_VALUE : sum + rows);
        for (AggregateCall given : node.calls()) {
            AggregateCall call = withoutNeedlessArguments(given, inputs);
            List<Shape> arguments = Lists.map(call.arguments(), argument -> PipelineBuilder.shape(inputs, argument));
            boolean mayBeEmpty = keys.isEmpty() || !call.filter().equals(Literal.TRUE);
            results.add(states.computeIfAbsent(
                    new State(
                            call.function(),
                            call.arguments(),
                            call.filter(),
                            call.target().type()),
                    _ -> Accumulator.of(call, arguments, mayBeEmpty, maxRows, format)));
        }
        // A group that is in use must not be all zeros, and a count of its rows sees to that.
        boolean counted =
                states.containsKey(new State(AggregateFunction.COUNT, List.of(), Literal.TRUE, Primitive.BIGINT));
        inUse = packing != null && counted ? null : format.addFlag();
    }

    private static AggregateCall withoutNeedlessArguments(AggregateCall call, List<PipelineBuilder> inputs) {
        if (call.function() != AggregateFunction.COUNT) {
            return call;
        }
        List<Expr> needed = call.arguments().stream()
                .filter(argument -> argument.canFail()
                        || PipelineBuilder.shape(inputs, argument).nullable())
                .toList();
        return new AggregateCall(call.target(), call.function(), needed, false, call.filter());
    }

    Optional<KeyPacking> packing() {
        return Optional.ofNullable(packing);
    }

    int payloadBytes() {
        return format.payloadBytes();
    }

    int stride() {
        return format.stride();
    }

    /// The keys and then the calls' results.
    List<RowValue> outputs(int keyCount, boolean ascending) {
        List<RowValue> outputs = new ArrayList<>();
        for (int key = 0; key < keyCount; key++) {
            outputs.add(packing != null ? packing.key(key, ascending) : storedKeys.get(key));
        }
        outputs.addAll(results);
        return outputs;
    }

    /// Takes the current row into a group.
    void update(Row row, Code group) {
        markInUse(row, group);
        states.forEach((state, accumulator) -> accumulator.update(row.when(row.test(state.filter())), group));
    }

    /// Takes all of a step's rows into one group. Plain states that no kernel updates stay in registers meanwhile.
    void updateAll(PipelineBuilder pipeline, Step step, Code group) {
        ColumnFolds folds = new ColumnFolds(pipeline, step);
        markInUse(folds.batch(), group);
        Map<State, Accumulator> byRow = new LinkedHashMap<>();
        states.forEach((state, accumulator) -> {
            if (!state.filter().equals(Literal.TRUE) || !accumulator.updateByKernel(folds, group)) {
                byRow.put(state, accumulator);
            }
        });
        if (byRow.size() <= MOST_HELD_STATES) {
            byRow.replaceAll((_, accumulator) -> accumulator.withFields(field -> field.heldDuring(step, group)));
        }
        Row row = step.row();
        byRow.forEach((state, accumulator) -> accumulator.update(row.when(row.test(state.filter())), group));
    }

    /// Takes the current row back out of a group whose states are all tallies.
    void retract(Row row, Code group) {
        states.forEach(
                (state, tally) -> ((RuntimeState) tally).pass(row.when(row.test(state.filter())), group, "retract"));
    }

    /// Takes the group at `other` into one from `table` whose word is the same.
    void merge(Row row, Variable group, Code other, Code table) {
        if (packing == null) {
            settle(row, group, Lists.map(storedKeys, key -> key.read(row, other)), table);
        }
        markInUse(row, group);
        states.values().forEach(accumulator -> accumulator.merge(row, group, other));
    }

    /// Moves `group` on from one that merely has the keys' hash to the one that has the keys, storing them if it is
    /// new.
    void settle(Row row, Variable group, List<SqlValue> keys, Code table) {
        Variable searching = row.block().declare("searching", Code.TRUE);
        Block.Branches used = row.block()
                .whileTrue(searching)
                .branch(Objects.requireNonNull(inUse).isSet(group));

        Row old = row.in(used.then());
        Variable same = old.block().declare("same", Code.TRUE);
        Row fresh = row.in(used.otherwise());
        for (int i = 0; i < keys.size(); i++) {
            old.block()
                    .assign(
                            same,
                            same.and(Comparisons.same(
                                    keys.get(i), storedKeys.get(i).read(old, group))));
            storedKeys.get(i).keep(fresh, group, keys.get(i));
        }
        old.block().assign(searching, same.not());
        old.block().when(searching).assign(group, table.invoke("nextCandidate", group));
        inUse.set(fresh.block(), group, Code.TRUE);
        fresh.block().assign(searching, Code.FALSE);
    }

    private void markInUse(Row row, Code group) {
        if (inUse != null && packing != null) {
            inUse.set(row.block(), group, Code.TRUE);
        }
    }
}
