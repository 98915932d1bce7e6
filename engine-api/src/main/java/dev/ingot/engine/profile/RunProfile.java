package dev.ingot.engine.profile;

import dev.ingot.codegen.PipelineProfile;
import dev.ingot.codegen.StageProfile;
import java.util.List;

/// What one run did. The times are by [System#nanoTime()].
///
/// @param planned when its plan was ready
/// @param ended when its last row had been read
public record RunProfile(
        long began,
        long planned,
        long ended,
        long peakBytes,
        StageProfile plan,
        List<PipelineProfile> pipelines,
        List<String> decisions) {

    long nanos() {
        return Math.max(1, ended - began);
    }
}
