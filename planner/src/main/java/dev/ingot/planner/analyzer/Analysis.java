package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.rule.PlannerContext;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// What all the nested runs of one statement's analysis share.
final class Analysis {
    /// Some expressions repeat an operand, so a short text can stand for a tree that would never finish.
    private static final int MAX_STEPS = 2_000_000;

    private final Catalog catalog;
    private final PlannerContext context;
    private @Nullable Instant start;
    private final CharPadding padding = new CharPadding();
    private int steps;

    Analysis(Catalog catalog, PlannerContext context) {
        this.catalog = catalog;
        this.context = context;
    }

    CharPadding padding() {
        return padding;
    }

    Catalog catalog() {
        return catalog;
    }

    PlannerContext context() {
        return context;
    }

    /// The current time, which stands still for the whole statement.
    Instant now() {
        if (start == null) {
            start = catalog.now();
        }
        return start;
    }

    void countStep() {
        if (++steps > MAX_STEPS) {
            throw AnalysisErrors.tooComplex();
        }
    }
}
