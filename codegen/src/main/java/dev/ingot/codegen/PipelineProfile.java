package dev.ingot.codegen;

import java.util.List;

/// What one pipeline did, or the work that completed its sink, which has the pipeline's number and no source.
///
/// @param source the generated Java
/// @param estimatedRows the rows that the planner expected its sink to get, from all the pipelines that feed it
/// @param peakBytes the most memory that its sink and its threads held
/// @param intervals when threads worked on it, in no order
public record PipelineProfile(
        int number,
        String description,
        String source,
        double estimatedRows,
        long rows,
        long nanos,
        long peakBytes,
        List<Interval> intervals) {}
