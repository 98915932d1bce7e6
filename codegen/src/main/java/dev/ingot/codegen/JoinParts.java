package dev.ingot.codegen;

import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The joins of each pair of partitions, which together give the rows of `join`.
record JoinParts(PhysicalJoin join, SpilledStage probe, SpilledStage build) {
    /// A pair changes sides when its build side is this many times larger, as a hot key's may be.
    private static final int LOPSIDED = 2;

    PhysicalPlan plan(int partition) {
        PhysicalPlan probing = probe.partition(partition, 0);
        PhysicalPlan kept = build.partition(partition, 1);
        List<JoinKey> keys = Lists.map(
                join.keys(),
                key -> new JoinKey(probe.columnFor(key.probe(), 0), build.columnFor(key.build(), 1), key.nullSafe()));
        JoinKind kind = join.kind();
        if (kind == JoinKind.NULL_AWARE_ANTI) {
            kind = JoinKind.PROBE_ANTI;
            probing = new PhysicalFilter(probing, mayBeAbsent(keys.getFirst().probe()), probing.estimatedRows());
        }
        JoinKind mirrored = mirror(kind);
        return mirrored != null && kept.estimatedRows() > LOPSIDED * probing.estimatedRows()
                ? join(
                        kept,
                        probing,
                        mirrored,
                        Lists.map(
                                keys,
                                key -> new JoinKey(/* probe= */ key.build(), /* build= */ key.probe(), key.nullSafe())))
                : join(probing, kept, kind, keys);
    }

    /// What NOT IN asks of the whole list, and no one partition can tell: whether it is empty, or holds a NULL.
    private Expr mayBeAbsent(Expr key) {
        int column = build.partitioning().keys().getFirst();
        if (build.rows() == 0) {
            return Literal.TRUE;
        }
        return build.table().format(column).guarantees().nullable() ? Literal.FALSE : new Not(new IsNull(key));
    }

    private PhysicalPlan join(PhysicalPlan probing, PhysicalPlan kept, JoinKind kind, List<JoinKey> keys) {
        return new PhysicalJoin(
                join.id(),
                probing,
                kept,
                kind,
                JoinStrategy.BROADCAST_HASH,
                keys,
                join.residual(),
                join.mark(),
                join.estimatedRows() / build.partitioning().partitions());
    }

    private static @Nullable JoinKind mirror(JoinKind kind) {
        return switch (kind) {
            case INNER, FULL_OUTER -> kind;
            case PROBE_OUTER -> JoinKind.BUILD_OUTER;
            case BUILD_OUTER -> JoinKind.PROBE_OUTER;
            case PROBE_SEMI -> JoinKind.BUILD_SEMI;
            case BUILD_SEMI -> JoinKind.PROBE_SEMI;
            case PROBE_ANTI -> JoinKind.BUILD_ANTI;
            case BUILD_ANTI -> JoinKind.PROBE_ANTI;
            case NULL_AWARE_ANTI, MARK, SINGLE -> null;
        };
    }
}
