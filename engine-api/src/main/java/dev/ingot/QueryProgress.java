package dev.ingot;

import java.util.OptionalDouble;

/// What a running query is doing. It is a count of work done, not a forecast: a query is a series of pipelines, and
/// how many are to come depends on what the earlier ones find.
///
/// @param pipeline the pipeline's number, as `EXPLAIN ANALYZE` gives it
/// @param description its operators, or the work that follows it, such as a sort
/// @param fraction how much of its input it has been through, from 0 to 1; empty for work that is not counted
public record QueryProgress(int pipeline, String description, OptionalDouble fraction) {}
