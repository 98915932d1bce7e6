package dev.ingot.engine;

import dev.ingot.codegen.PipelineProfile;
import dev.ingot.codegen.QueryExecution;
import dev.ingot.engine.profile.Figures;
import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.rule.RuleChange;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.strategy.PhysicalPlanPrinter;
import dev.ingot.runtime.memory.Allocator;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/// The text of each kind of EXPLAIN, as titled sections.
final class Explanations {
    private final Run run;
    private final QueryPlans plans;
    private final StringJoiner sections = new StringJoiner("\n");

    private Explanations(Run run, QueryPlans plans) {
        this.run = run;
        this.plans = plans;
    }

    static String of(Run run, Statement.Explain explain) {
        return new Explanations(run, run.plan(explain.query(), run.openCatalog())).explain(explain.mode());
    }

    private String explain(Statement.Explain.Mode mode) {
        switch (mode) {
            case SIMPLE -> add(PlanStage.PHYSICAL);
            case EXTENDED -> Arrays.stream(PlanStage.values()).forEach(this::add);
            case COST -> add(PlanStage.PHYSICAL.title(), PhysicalPlanPrinter.printWithEstimates(plans.physical()));
            case CODEGEN -> {
                add(PlanStage.PHYSICAL);
                sections.add(QueryExecution.explainCodegen(plans.physical(), run.resources()));
            }
            case ANALYZE -> analyze();
        }
        if (run.settings().get(Setting.TRACE_RULES)) {
            add("Rule Trace", plans.trace().stream().map(Explanations::describe).collect(Collectors.joining()));
        }
        return sections.toString();
    }

    private void analyze() {
        long start = System.nanoTime();
        plans.physical();
        long planned = System.nanoTime();
        LongAdder rows = new LongAdder();
        Run.Started started = run.start(plans, _ -> () -> batch -> rows.add(batch.rows()));
        started.job().await();
        long finished = System.nanoTime();

        QueryExecution execution = started.execution();
        add(
                "Final Physical Plan",
                PhysicalPlanPrinter.printWithEstimates(execution.finalPlan(), execution::joinNumber));
        StringBuilder table = new StringBuilder("  #   estimated        rows         ms      memory  pipeline\n");
        for (PipelineProfile pipeline : execution.profile()) {
            table.append(String.format(
                    Locale.ROOT,
                    "%3d %11.0f %11d %10.2f %11s  %s\n",
                    pipeline.number(),
                    pipeline.estimatedRows(),
                    pipeline.rows(),
                    pipeline.nanos() / 1e6,
                    Figures.size(pipeline.peakBytes()),
                    pipeline.description()));
        }
        Allocator memory = run.resources().allocator();
        add("Pipelines", table.toString());
        add("Adaptive Decisions", String.join("\n", execution.decisions()));
        add(
                "Total",
                String.format(
                        Locale.ROOT,
                        "rows %d, planning %.2f ms, execution %.2f ms, peak memory %s%s",
                        rows.sum(),
                        (planned - start) / 1e6,
                        (finished - planned) / 1e6,
                        Figures.size(memory.peakBytes()),
                        memory.spilledBytes() == 0 ? "" : ", spilled " + Figures.size(memory.spilledBytes())));
    }

    private static String describe(RuleChange change) {
        return change.batch() + ": " + change.rule() + "\n" + marked("  - ", change.before())
                + marked("  + ", change.after());
    }

    private static String marked(String mark, String text) {
        return text.lines().map(line -> mark + line + "\n").collect(Collectors.joining());
    }

    private void add(PlanStage stage) {
        add(stage.title(), stage.print(plans));
    }

    private void add(String title, String body) {
        sections.add("== " + title + " ==\n" + (body.isEmpty() ? "none" : body.stripTrailing()) + "\n");
    }
}
