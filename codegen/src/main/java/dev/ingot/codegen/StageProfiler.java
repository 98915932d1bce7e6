package dev.ingot.codegen;

import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.strategy.PhysicalPlanPrinter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Cuts a plan that has run into its stages.
final class StageProfiler {
    private final Stages stages;
    private final Function<PhysicalPlan, String> printer;
    private final Set<Integer> shown = new HashSet<>();

    StageProfiler(Stages stages) {
        this.stages = stages;
        printer = PhysicalPlanPrinter.operators(stages::joinNumber);
    }

    StageProfile profile(String name, String role, PhysicalPlan plan, long rows, List<Integer> pipelines) {
        List<StageProfile.Operator> operators = new ArrayList<>();
        List<StageProfile> inputs = new ArrayList<>();
        collect(plan, 0, operators, inputs);
        return new StageProfile(name, role, operators, plan.estimatedRows(), rows, pipelines, inputs);
    }

    private StageProfile profile(StageScan scan, String role) {
        return profile("Stage " + scan.stage(), role, scan.origin(), scan.rows(), stages.pipelines(scan));
    }

    private void collect(
            PhysicalPlan plan, int depth, List<StageProfile.Operator> operators, List<StageProfile> inputs) {
        String text = printer.apply(plan);
        operators.add(new StageProfile.Operator(depth, text, plan.estimatedRows()));
        switch (plan) {
            case StageScan scan -> inputs.add(profile(scan, ""));
            case SharedScan scan -> {
                if (stages.hasRun(scan) && shown.add(scan.id())) {
                    Stages.Shared shared = stages.sharedRun(scan);
                    inputs.add(profile(
                            text.substring(0, text.indexOf(" [")),
                            "",
                            shared.plan(),
                            shared.rows().maxRows(),
                            shared.pipelines()));
                }
            }
            case PhysicalJoin join
            when join.build() instanceof StageScan build -> {
                collect(join.probe(), depth, operators, inputs);
                inputs.add(profile(build, "build side of #" + stages.joinNumber(join.id())));
            }
            default -> {
                int below = plan.children().size() > 1 ? depth + 1 : depth;
                plan.children().forEach(child -> collect(child, below, operators, inputs));
            }
        }
    }
}
