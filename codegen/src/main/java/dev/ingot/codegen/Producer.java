package dev.ingot.codegen;

import dev.ingot.codegen.join.JoinBuild;
import dev.ingot.codegen.join.JoinProbe;
import dev.ingot.codegen.join.ProbeOrdering;
import dev.ingot.codegen.join.ScalarPushdown;
import dev.ingot.codegen.operator.Expansion;
import dev.ingot.codegen.operator.Filters;
import dev.ingot.codegen.operator.Generation;
import dev.ingot.codegen.operator.Projections;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.scan.FragmentPushdown;
import dev.ingot.codegen.scan.TableInput;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.stage.TableStage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.PhysicalExpand;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalGenerate;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.RuntimeFilter;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Turns a plan whose stages have all run into pipelines. Each operator takes the open pipelines that its input
/// produces and consumes them by adding its steps; unions and outer joins make there be several.
final class Producer {

    private final Stages stages;
    private final PipelineGroup group;
    private final List<Stage> consumed;

    Producer(Stages stages, PipelineGroup group) {
        this(stages, group, new ArrayList<>());
    }

    /// @param consumed receives the stages that the pipelines read
    Producer(Stages stages, PipelineGroup group, List<Stage> consumed) {
        this.consumed = consumed;
        this.stages = stages;
        this.group = group;
    }

    /// Whether the plan's pipelines can be dropped and started again.
    static boolean isRepeatable(PhysicalPlan plan) {
        return !plan.exists(
                node -> node instanceof PhysicalScan scan && !scan.source().isRepeatable());
    }

    List<PipelineBuilder> produce(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalScan scan -> List.of(scan(scan));
            case PhysicalValues values ->
                List.of(TableStage.of(table(values), values.output().size()).scan(group, "Values", values.output()));
            case StageScan scan ->
                List.of(consume(stages.get(scan)).scan(group, "Stage " + scan.stage(), scan.output()));
            case SharedScan scan ->
                List.of(new TableStage(stages.shared(scan), scan.columns())
                        .scan(group, "Shared " + scan.id(), scan.output()));
            case PhysicalFilter(PhysicalJoin join, Expr predicate, var _)
            when join.kind() == JoinKind.SINGLE && buildOf(join).isScalar() ->
                join(ScalarPushdown.apply(join, predicate, buildOf(join)));
            case PhysicalFilter filter ->
                each(FragmentPushdown.input(filter), "Filter", pipeline -> Filters.apply(pipeline, filter.predicate()));
            case PhysicalProject project ->
                each(project.input(), "Project", pipeline -> Projections.apply(pipeline, project.assignments()));
            case PhysicalExpand expand -> each(expand.input(), "Expand", pipeline -> Expansion.apply(pipeline, expand));
            case PhysicalGenerate generate ->
                each(generate.input(), "Generate", pipeline -> Generation.apply(pipeline, generate.generator()));
            case UnionAll union -> union(union);
            case PhysicalJoin join ->
                join(buildOf(join).isScalar() ? ScalarPushdown.apply(join, join.residual(), buildOf(join)) : join);
            case HashAggregate _, PhysicalRecursion _, PhysicalWindow _, PhysicalSort _, PhysicalLimit _ ->
                throw new QueryException(SqlState.ENGINE_BUG, "a stage was read before it ran");
        };
    }

    /// Frees the stages that the pipelines read, once they have run.
    void releaseInputs() {
        consumed.forEach(stages::release);
    }

    private List<PipelineBuilder> each(PhysicalPlan input, String name, Consumer<PipelineBuilder> operator) {
        List<PipelineBuilder> pipelines = produce(input);
        for (PipelineBuilder pipeline : pipelines) {
            pipeline.describe(name);
            operator.accept(pipeline);
        }
        return pipelines;
    }

    private PipelineBuilder scan(PhysicalScan scan) {
        List<ScanFilter> filters = new ArrayList<>(scan.filters());
        for (RuntimeFilter filter : scan.runtimeFilters()) {
            Optional<JoinBuild> build = stages.build(filter.joinId());
            Optional<KeySet> keySet = build.map(kept -> kept.keySet(filter.keyIndex()))
                    .or(() ->
                            stages.spilledBuild(filter.joinId()).flatMap(spilled -> spilled.keySet(filter.keyIndex())));
            keySet.ifPresent(keys -> {
                int column = scan.output().indexOf(filter.column());
                // Below an aggregate, a key's rows must all pass or all fail. A group with some of its rows could raise
                // an error on its way to the join that drops it.
                boolean grouped = stages.isAboveAggregate(filter.joinId());
                filters.add(new ScanFilter.InKeys(
                        column,
                        keys,
                        !grouped && build.filter(JoinBuild::isDirect).isEmpty()));
                if (grouped && keys instanceof KeySet.Bloom) {
                    filters.add(new ScanFilter.InRange(column, keys.range(), false));
                }
            });
        }
        PipelineBuilder pipeline = TableInput.open(
                group,
                "Scan " + scan.name(),
                stages.source(scan),
                new ScanRequest(scan.columns(), filters, group.resources()),
                scan.output());
        for (RuntimeFilter filter : scan.runtimeFilters()) {
            stages.build(filter.joinId())
                    .filter(JoinBuild::isDirect)
                    .ifPresent(build -> pipeline.columns().noteScreened(filter.column(), build));
        }
        return pipeline;
    }

    private static TableSource table(PhysicalValues values) {
        List<Column> columns = Lists.map(values.output(), attribute -> new Column(attribute.name(), attribute.type()));
        return new ValuesSource(
                columns,
                Lists.map(values.rows(), row -> row.stream().map(Literal::value).toList()));
    }

    private List<PipelineBuilder> union(UnionAll union) {
        List<PipelineBuilder> all = new ArrayList<>();
        for (PhysicalPlan input : union.inputs()) {
            List<Attribute> columns = input.output();
            for (PipelineBuilder pipeline : produce(input)) {
                for (int i = 0; i < columns.size(); i++) {
                    pipeline.columns()
                            .bind(union.output().get(i), pipeline.columns().reader(columns.get(i)));
                }
                all.add(pipeline);
            }
        }
        return all;
    }

    private List<PipelineBuilder> join(PhysicalJoin join) {
        JoinBuild build = consume(buildOf(join));
        Optional<List<PipelineBuilder>> ordered = join.strategy().keepsProbeSide() && mayKeep(join.probe())
                ? orderProbeSide(join, build)
                : Optional.empty();
        return JoinProbe.apply(join, build, group, ordered.orElseGet(() -> produce(join.probe())));
    }

    private JoinBuild buildOf(PhysicalJoin join) {
        return stages.build(join.id()).orElseThrow();
    }

    /// A table can be probed in any order, so a probe side that does not fit in memory streams as it comes.
    private boolean mayKeep(PhysicalPlan probe) {
        Allocator memory = group.resources().allocator();
        return memory.hasRoomFor((long) Math.min(ExpectedSizes.bytes(probe), 0x1p60)) || !memory.canSpill();
    }

    private Optional<List<PipelineBuilder>> orderProbeSide(PhysicalJoin join, JoinBuild build) {
        PipelineRunner runner = group.runner();
        int earlier = consumed.size();
        Supplier<Supplier<List<PipelineBuilder>>> work = () -> {
            PipelineGroup probeGroup = runner.newGroup();
            List<PipelineBuilder> probes = new Producer(stages, probeGroup, consumed).produce(join.probe());
            if (ProbeOrdering.isOrdered(join, build, probes)) {
                return () -> {
                    group.adopt(probeGroup);
                    return probes;
                };
            }
            Stage ordered = ProbeOrdering.run(join, build, probeGroup, probes);
            return () -> List.of(consume(ordered)
                    .scan(group, "Probe side of " + build.name(), join.probe().output()));
        };
        Optional<Supplier<List<PipelineBuilder>>> opened = isRepeatable(join.probe())
                ? runner.attempt(runner.resources().allocator().child(), work)
                : Optional.of(work.get());
        if (opened.isEmpty()) {
            consumed.subList(earlier, consumed.size()).forEach(Stage::rewind);
        }
        return opened.map(Supplier::get);
    }

    private <S extends Stage> S consume(S stage) {
        consumed.add(stage);
        return stage;
    }
}
