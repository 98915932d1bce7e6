package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;

/// Lets a scan drop rows whose `column` is not among the build side's values for one key of a join. That join is an
/// ancestor which has the scan somewhere under its probe side; the key is carried as an integer and is not null-safe.
public record RuntimeFilter(int joinId, int keyIndex, Attribute column) {}
