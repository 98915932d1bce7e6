package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Pairs rows whose keys are equal and for which `residual` is true.
///
/// @param id unique in the query, for [RuntimeFilter]s to name
/// @param mark the extra column of a [JoinKind#MARK] join
public record PhysicalJoin(
        int id,
        PhysicalPlan probe,
        PhysicalPlan build,
        JoinKind kind,
        JoinStrategy strategy,
        List<JoinKey> keys,
        Expr residual,
        @Nullable Attribute mark,
        double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<Attribute> output() {
        if (mark != null) {
            return Lists.concat(probe.output(), List.of(mark));
        }
        return Lists.concat(
                kind.outputsProbe() ? probe.output() : List.of(), kind.outputsBuild() ? build.output() : List.of());
    }

    /// Whether probing leaves the build side as it was, with no row flagged as matched.
    public boolean isBuildReusable() {
        return kind != JoinKind.BUILD_OUTER && kind != JoinKind.FULL_OUTER && kind.outputsProbe();
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(probe, build);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalJoin(
                id, children.get(0), children.get(1), kind, strategy, keys, residual, mark, estimatedRows);
    }
}
