package dev.ingot.codegen.stage;

import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.Cutoff;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.sort.SpillingSorter;
import dev.ingot.runtime.sort.TopN;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.BatchStore;
import dev.ingot.runtime.store.LimitStore;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The stages whose sinks are precompiled and keep their rows as columns.
public final class Breakers {
    private Breakers() {}

    public static Stage sort(
            PhysicalSort sort, @Nullable Cutoff cutoff, PipelineGroup group, List<PipelineBuilder> inputs) {
        List<Expr> values = new ArrayList<>(sort.output());
        List<SortKey> keys = new ArrayList<>();
        for (SortOrder order : Lists.map(sort.orders(), SortOrder::flattened)) {
            if (!values.contains(order.key())) {
                values.add(order.key());
            }
            keys.add(new SortKey(values.indexOf(order.key()), order.ascending(), order.nullsFirst()));
        }
        boolean all = sort.limit() == Long.MAX_VALUE;
        TableSource sorted = run(
                all ? "Sort" : "Top " + sort.limit(),
                sort.input(),
                sort,
                values,
                group,
                inputs,
                formats -> TopN.fits(formats, sort.limit(), group.resources())
                        ? new TopN(formats, keys, sort.limit(), cutoff, group.resources())
                        : new SpillingSorter(formats, keys, sort.limit(), group.resources()));
        return TableStage.of(sorted, sort.output().size());
    }

    public static Stage limit(PhysicalLimit limit, PipelineGroup group, List<PipelineBuilder> inputs) {
        TableSource kept = run(
                "Limit",
                limit.input(),
                limit,
                limit.output(),
                group,
                inputs,
                formats -> new LimitStore(formats, limit.count(), limit.offset(), group.resources()));
        return TableStage.of(kept, limit.output().size());
    }

    public static TableSource store(PhysicalPlan plan, PipelineGroup group, List<PipelineBuilder> inputs) {
        return run(
                "Store",
                plan,
                plan,
                plan.output(),
                group,
                inputs,
                formats -> new BatchStore(formats, group.resources()));
    }

    private static TableSource run(
            String name,
            PhysicalPlan input,
            PhysicalPlan result,
            List<? extends Expr> values,
            PipelineGroup group,
            List<PipelineBuilder> inputs,
            Function<List<ColumnFormat>, Breaker> factory) {
        inputs.forEach(pipeline -> pipeline.describe(name));
        Output output = Output.apply(inputs, values);
        Breaker breaker = factory.apply(output.formats());
        output.runInto(breaker, group, input.estimatedRows());
        return group.runner()
                .finish(
                        name,
                        group.resources().allocator(),
                        breaker::finish,
                        table -> table.statistics().rows(),
                        result.estimatedRows());
    }
}
