package dev.ingot.engine.profile;

import java.util.List;

/// How the parts of one statement's profile point at a pipeline: by its colour, and by a link to its Java.
record PipelineLinks(Html html, int statement) {
    /// The style sheet has a class for each.
    private static final int COLOURS = 8;

    static String colour(int pipeline) {
        return "c" + pipeline % COLOURS;
    }

    String anchor(int pipeline) {
        return "s" + statement + "p" + pipeline;
    }

    void badge(int pipeline) {
        html.element(
                "a",
                List.of("class", "badge " + colour(pipeline), "href", "#" + anchor(pipeline)),
                () -> html.text(Integer.toString(pipeline)));
    }
}
