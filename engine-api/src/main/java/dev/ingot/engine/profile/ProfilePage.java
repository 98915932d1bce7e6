package dev.ingot.engine.profile;

import dev.ingot.codegen.Interval;
import dev.ingot.codegen.PipelineProfile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/// One self-contained page with the profiles of any number of statements.
public final class ProfilePage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Ingot profile</title>
            """;

    private final Html html = new Html();
    private int statements;

    public void add(String sql, RunProfile run) {
        PipelineLinks links = new PipelineLinks(html, ++statements);
        html.element("section", "", () -> {
            html.element("h1", "", "Statement " + statements);
            summary(run);
            html.element("pre", "sql", sql);
            html.element("h2", "", "Timeline");
            new TimelinePicture(html, links, run).draw();
            html.element("h2", "", "Plan");
            new PlanPicture(html, links, run).draw();
            if (!run.decisions().isEmpty()) {
                html.element("h2", "", "Adaptive decisions");
                run.decisions().forEach(decision -> html.element("p", "", decision));
            }
            html.element("h2", "", "Pipelines");
            html.element("div", "pipeline quiet", () -> cells("", "", "estimated", "rows", "time", "memory"));
            run.pipelines().forEach(pipeline -> pipeline(pipeline, links));
        });
    }

    public String finish() {
        if (statements == 0) {
            html.element("p", "", "No statement ran a query.");
        }
        return HEAD + "<style>\n" + styleSheet() + "</style></head><body>" + html + "</body></html>\n";
    }

    private void summary(RunProfile run) {
        long compiling = run.pipelines().stream()
                .flatMap(pipeline -> pipeline.intervals().stream())
                .filter(interval -> interval.kind() == Interval.Kind.COMPILE)
                .mapToLong(interval -> interval.end() - interval.start())
                .sum();
        html.element("dl", "", () -> {
            figure("in all", Figures.time(run.nanos()));
            figure("planning", Figures.time(run.planned() - run.began()));
            figure("compiling", Figures.time(compiling));
            figure("rows", Figures.count((double) run.plan().rows()));
            figure("peak memory", Figures.size(run.peakBytes()));
        });
    }

    private void figure(String name, String value) {
        html.element("div", "", () -> {
            html.element("dt", "quiet", name);
            html.element("dd", "", value);
        });
    }

    /// A line, which opens to show the Java if there is any.
    private void pipeline(PipelineProfile pipeline, PipelineLinks links) {
        Runnable figures = () -> cells(
                pipeline.description().replace(" -> ", " → "),
                Figures.count(pipeline.estimatedRows()),
                Figures.count((double) pipeline.rows()),
                Figures.time(pipeline.nanos()),
                Figures.size(pipeline.peakBytes()));
        if (pipeline.source().isEmpty()) {
            html.element("div", "pipeline", () -> {
                cells("");
                figures.run();
            });
            return;
        }
        html.element("details", "", () -> {
            html.element("summary", "pipeline", () -> {
                html.element("span", "", () -> links.badge(pipeline.number()));
                figures.run();
            });
            // A browser opens the details when a link leads inside them.
            html.element("pre", List.of("id", links.anchor(pipeline.number())), () -> html.text(pipeline.source()));
        });
    }

    private void cells(String... texts) {
        for (String text : texts) {
            html.element("span", "", text);
        }
    }

    private static String styleSheet() {
        try (InputStream css = Objects.requireNonNull(ProfilePage.class.getResourceAsStream("profile.css"))) {
            return new String(css.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
