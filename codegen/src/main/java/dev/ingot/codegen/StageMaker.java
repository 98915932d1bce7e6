package dev.ingot.codegen;

import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.store.SpilledTable;
import dev.ingot.runtime.store.SpillingStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Runs the pipelines of a streaming plan into a sink. All that a run allocates, strings included, comes from an
/// allocator of its own, so that it can be dropped as a whole.
record StageMaker(PipelineRunner runner, Stages stages) {
    /// Ends the pipelines, runs them, and gives what they leave behind.
    interface Sink<T> {
        T fill(PipelineGroup group, List<PipelineBuilder> inputs);
    }

    /// Runs to the end. What does not fit in memory overflows.
    <T> T make(PhysicalPlan input, Sink<T> sink) {
        return run(input, sink, false).orElseThrow();
    }

    /// Gives up if memory is refused, and then leaves the input as it was. One that cannot be read twice overflows.
    <T> Optional<T> attempt(PhysicalPlan input, Sink<T> sink) {
        return run(input, sink, Producer.isRepeatable(input));
    }

    /// Writes `values` for each row to a spilling store, and frees all that the input held.
    ///
    /// @param ordered whether the rows must stay in their order
    SpilledStage spill(PhysicalPlan input, List<? extends Expr> values, KeyPartitioning partitioning, boolean ordered) {
        Allocator scope = runner.resources().allocator().child();
        List<Stage> consumed = new ArrayList<>();
        String name = partitioning.keys().isEmpty() ? "Spill" : "Spill to " + partitioning.partitions() + " partitions";
        SpilledTable table = runner.within(
                scope,
                () -> produce(input, consumed, (group, inputs) -> {
                    inputs.forEach(pipeline -> pipeline.describe(name));
                    Output output = Output.apply(inputs, values);
                    SpillingStore store = new SpillingStore(output.formats(), partitioning, ordered, group.resources());
                    output.runInto(store, group, input.estimatedRows());
                    return store.finish();
                }));
        consumed.forEach(HeldAddresses.mayBeStates(values, input) ? stages::release : stages::discard);
        return new SpilledStage(table, values, partitioning, scope);
    }

    private <T> Optional<T> run(PhysicalPlan input, Sink<T> sink, boolean tentative) {
        Allocator scope = runner.resources().allocator().child();
        List<Stage> consumed = new ArrayList<>();
        Supplier<T> work = () -> produce(input, consumed, sink);
        Optional<T> made = tentative ? runner.attempt(scope, work) : Optional.of(runner.within(scope, work));
        if (made.isPresent()) {
            consumed.forEach(HeldAddresses.mayPointElsewhere(input) ? stages::release : stages::discard);
            stages.own(made.get(), scope, consumed);
        } else {
            consumed.forEach(Stage::rewind);
        }
        return made;
    }

    private <T> T produce(PhysicalPlan input, List<Stage> consumed, Sink<T> sink) {
        PipelineGroup group = runner.newGroup();
        return sink.fill(group, new Producer(stages, group, consumed).produce(input));
    }
}
