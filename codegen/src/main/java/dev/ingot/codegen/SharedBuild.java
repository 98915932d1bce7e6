package dev.ingot.codegen;

import dev.ingot.codegen.join.JoinBuild;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;

/// A join's build side that is made once and then probed by any number of executions, at the same time too. That is for
/// a host which runs one plan over many parts of the probe side.
public final class SharedBuild {
    private final JoinBuild build;

    /// Reads and indexes the build side on this thread. That must be a streaming plan, and stay as it is when probed.
    ///
    /// @param owner holds the table, and has to outlive every execution that borrows it
    public SharedBuild(PhysicalJoin join, Allocator owner, ClassCache cache) {
        if (!join.isBuildReusable()) {
            throw new IllegalArgumentException("probing changes the build side of a " + join.kind() + " join");
        }
        try (PipelineRunner runner = new PipelineRunner(QueryResources.serial(owner), cache, false)) {
            build = new StageMaker(runner, new Stages())
                    .make(join.build(), (group, inputs) -> new JoinBuild(join, 0, group, inputs));
            build.index(ExpectedSizes.rowsRead(join.probe()));
        }
    }

    /// Whether it has what this join would build, given that both read the same rows.
    public boolean serves(PhysicalJoin join) {
        return build.serves(join) && build.output().equals(join.build().output());
    }

    JoinBuild build() {
        return build;
    }
}
