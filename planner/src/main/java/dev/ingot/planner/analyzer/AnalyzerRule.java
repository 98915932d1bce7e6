package dev.ingot.planner.analyzer;

/// No query runs without analysis, so no setting turns one of its rules off.
abstract class AnalyzerRule {
    public final boolean mandatory() {
        return true;
    }
}
