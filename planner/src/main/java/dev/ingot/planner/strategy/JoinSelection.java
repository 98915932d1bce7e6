package dev.ingot.planner.strategy;

import dev.ingot.planner.cost.JoinOutline;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import java.util.HashSet;
import java.util.Set;

/// Chooses how each join of a query finds its matches.
public final class JoinSelection {
    private final PlannerSettings settings;
    private final Set<Integer> hinted = new HashSet<>();

    private JoinSelection(PlannerContext context) {
        settings = context.settings();
    }

    public static JoinSelection of(PlannerContext context) {
        return context.memo(JoinSelection.class, JoinSelection::new);
    }

    /// Takes over what was decided for a plan that was made in another context.
    public void inherit(JoinSelection earlier) {
        hinted.addAll(earlier.hinted);
    }

    /// Whether a hint, rather than an estimate, decided how this join runs.
    public boolean wasHinted(PhysicalJoin join) {
        return hinted.contains(join.id());
    }

    JoinStrategy strategy(int id, JoinOutline join) {
        JoinHint hint = join.shape().hint();
        if (hint != JoinHint.NONE) {
            hinted.add(id);
        }
        if (join.shape().keys().isEmpty()) {
            return JoinStrategy.NESTED_LOOP;
        }
        if (join.keepsOrder()) {
            return JoinStrategy.BROADCAST_HASH;
        }
        JoinStrategy forced = settings.forcedJoinStrategy();
        if (forced != null) {
            return forced;
        }
        return switch (hint) {
            case BROADCAST_LEFT, BROADCAST_RIGHT -> JoinStrategy.BROADCAST_HASH;
            case SHUFFLE_HASH_LEFT, SHUFFLE_HASH_RIGHT -> JoinStrategy.PARTITIONED_HASH;
            case MERGE -> JoinStrategy.SORT_MERGE;
            case NONE -> bySize(join);
        };
    }

    static JoinKind kind(JoinOutline join, boolean keyed) {
        boolean left = join.buildsLeft();
        return switch (join.shape().type()) {
            case INNER -> JoinKind.INNER;
            case LEFT_OUTER -> left ? JoinKind.BUILD_OUTER : JoinKind.PROBE_OUTER;
            case RIGHT_OUTER -> left ? JoinKind.PROBE_OUTER : JoinKind.BUILD_OUTER;
            case FULL_OUTER -> JoinKind.FULL_OUTER;
            case LEFT_SEMI -> left ? JoinKind.BUILD_SEMI : JoinKind.PROBE_SEMI;
            case LEFT_ANTI -> {
                JoinKind plain = left ? JoinKind.BUILD_ANTI : JoinKind.PROBE_ANTI;
                yield keyed && join.shape().nullAware() ? JoinKind.NULL_AWARE_ANTI : plain;
            }
            case MARK -> JoinKind.MARK;
            case SINGLE -> JoinKind.SINGLE;
        };
    }

    private JoinStrategy bySize(JoinOutline join) {
        if (join.tableBytes() <= (double) settings.autoBroadcastJoinThreshold()) {
            return JoinStrategy.BROADCAST_HASH;
        }
        return settings.preferSortMergeJoin() || join.inputsAreOrdered()
                ? JoinStrategy.SORT_MERGE
                : JoinStrategy.PARTITIONED_HASH;
    }
}
