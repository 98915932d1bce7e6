package dev.ingot.runtime.exec;

import java.util.OptionalDouble;

/// What a query is working on.
///
/// @param pipeline the number of the pipeline, or of the one whose sink is being completed
/// @param fraction the share of its morsels that are done, if the work has any
public record Activity(int pipeline, String description, OptionalDouble fraction) {}
