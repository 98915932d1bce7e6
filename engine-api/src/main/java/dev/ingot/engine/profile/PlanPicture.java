package dev.ingot.engine.profile;

import dev.ingot.codegen.PipelineProfile;
import dev.ingot.codegen.StageProfile;
import java.util.List;

/// Draws a plan as a tree of cards, one for each stage, with the result at the top.
record PlanPicture(Html html, PipelineLinks links, RunProfile run) {
    /// An estimate that is out by this factor is marked.
    private static final int BAD_ESTIMATE = 10;

    void draw() {
        html.element("div", "plan", () -> level(List.of(run.plan())));
    }

    private void level(List<StageProfile> stages) {
        html.element("ul", "", () -> stages.forEach(stage -> html.element("li", "", () -> branch(stage))));
    }

    private void branch(StageProfile stage) {
        html.element("div", "stage", () -> {
            heading(stage);
            stage.operators().forEach(this::operator);
        });
        if (!stage.inputs().isEmpty()) {
            level(stage.inputs());
        }
    }

    private void heading(StageProfile stage) {
        long nanos = run.pipelines().stream()
                .filter(pipeline -> stage.pipelines().contains(pipeline.number()))
                .mapToLong(PipelineProfile::nanos)
                .sum();
        double error = Math.max(1, stage.rows()) / Math.max(1, stage.estimatedRows());
        html.element("header", "", () -> {
            html.element("div", "line", () -> {
                stage.pipelines().forEach(links::badge);
                html.element("b", "", stage.name());
                html.element("span", "quiet", stage.role());
                html.element("b", "right", Figures.time(nanos));
            });
            html.element("div", "line", () -> {
                html.element("span", "", Figures.count((double) stage.rows()) + (stage.rows() == 1 ? " row" : " rows"));
                html.element(
                        "span",
                        Math.max(error, 1 / error) >= BAD_ESTIMATE ? "wrong" : "quiet",
                        "estimated " + Figures.count(stage.estimatedRows()));
            });
        });
        html.element("div", List.of("class", "share", "style", "width:" + Figures.share(nanos, run.nanos())), () -> {});
    }

    private void operator(StageProfile.Operator operator) {
        // The number of a stage or a join is part of its name.
        String[] words = operator.text().split(" (?!#?\\d+ )", 2);
        List<String> attributes = List.of(
                "class", "operator", "style", "margin-left:" + operator.depth() + "em", "title", operator.text());
        html.element("div", attributes, () -> {
            html.element("div", "line", () -> {
                html.element("b", "", words[0]);
                html.element("span", "right quiet", "~" + Figures.count(operator.estimatedRows()));
            });
            html.element("code", "", words.length > 1 ? words[1] : "");
        });
    }
}
