package dev.ingot.engine.profile;

import dev.ingot.codegen.Interval;
import dev.ingot.codegen.PipelineProfile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// Draws what each thread did when, under a lane for the work of the query as a whole.
record TimelinePicture(Html html, PipelineLinks links, RunProfile run) {
    private static final int MOST_TICKS = 10;

    private record Bar(PipelineProfile pipeline, Interval interval) {}

    void draw() {
        List<Bar> finishing = new ArrayList<>();
        Map<Long, List<Bar>> threads = new TreeMap<>();
        for (PipelineProfile pipeline : run.pipelines()) {
            for (Interval interval : pipeline.intervals()) {
                List<Bar> lane = interval.kind() == Interval.Kind.FINISH
                        ? finishing
                        : threads.computeIfAbsent(interval.threadId(), _ -> new ArrayList<>());
                lane.add(new Bar(pipeline, interval));
            }
        }
        html.element("div", "timeline", () -> {
            lane("query", "lane", () -> {
                bar(List.of("class", "bar planning"), run.began(), run.planned(), "planning", "Parsing and planning");
                finishing.forEach(this::bar);
            });
            threads.forEach((id, bars) -> {
                String name = bars.getFirst().interval().threadName();
                lane(name.isEmpty() ? "thread " + id : name, "lane", () -> bars.forEach(this::bar));
            });
            lane("ms", "axis", this::ticks);
        });
        html.element(
                "p",
                "quiet",
                "Solid bars run a pipeline, and striped ones compile it. The top lane has the work that completes a"
                        + " pipeline's rows, such as a sort, which any thread may share. The rest is generating code,"
                        + " planning anew and waiting for the reader.");
    }

    /// Marks round times: multiples of 1, 2 or 5 times a power of ten.
    private void ticks() {
        long step = 1;
        for (int size = 0; run.nanos() / step >= MOST_TICKS; size++) {
            step = size % 3 == 1 ? step / 2 * 5 : step * 2;
        }
        for (long time = 0; time < run.nanos(); time += step) {
            String millis = BigDecimal.valueOf(time, 6).stripTrailingZeros().toPlainString();
            html.element("span", List.of("style", "left:" + Figures.share(time, run.nanos())), () -> html.text(millis));
        }
    }

    private void lane(String name, String classes, Runnable content) {
        html.element("div", "quiet", name);
        html.element("div", classes, content);
    }

    private void bar(Bar bar) {
        int number = bar.pipeline().number();
        String description = bar.pipeline().description();
        Interval.Kind kind = bar.interval().kind();
        String classes =
                "bar " + PipelineLinks.colour(number) + " " + kind.name().toLowerCase(Locale.ROOT);
        bar(
                List.of("class", classes, "href", "#" + links.anchor(number)),
                bar.interval().start(),
                bar.interval().end(),
                switch (kind) {
                    case COMPILE -> "";
                    case RUN -> Integer.toString(number);
                    case FINISH -> description;
                },
                (kind == Interval.Kind.COMPILE ? "Compiling pipeline " : "Pipeline ") + number + ": " + description);
    }

    private void bar(List<String> own, long start, long end, String label, String title) {
        List<String> attributes = new ArrayList<>(own);
        String place = "left:" + Figures.share(start - run.began(), run.nanos()) + ";width:"
                + Figures.share(end - start, run.nanos());
        attributes.addAll(List.of("style", place, "title", title + ", " + Figures.time(end - start)));
        // A character takes about a hundredth of the lane.
        boolean fits = 100.0 * (end - start) / run.nanos() > label.length() + 0.5;
        html.element("a", attributes, () -> html.text(fits ? label : ""));
    }
}
