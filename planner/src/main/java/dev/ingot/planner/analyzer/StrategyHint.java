package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.JoinHint;

/// What a hint asks of a join's input, in Spark's order of precedence.
enum StrategyHint {
    BROADCAST,
    MERGE,
    SHUFFLE_HASH,
    NONE;

    static StrategyHint named(String name) {
        return switch (name) {
            case "BROADCAST", "BROADCASTJOIN", "MAPJOIN" -> BROADCAST;
            case "MERGE", "SHUFFLE_MERGE", "MERGEJOIN" -> MERGE;
            case "SHUFFLE_HASH" -> SHUFFLE_HASH;
            default -> NONE;
        };
    }

    static JoinHint forJoin(StrategyHint left, StrategyHint right) {
        boolean leftWins = left.compareTo(right) < 0;
        return switch (leftWins ? left : right) {
            case BROADCAST -> leftWins ? JoinHint.BROADCAST_LEFT : JoinHint.BROADCAST_RIGHT;
            case SHUFFLE_HASH -> leftWins ? JoinHint.SHUFFLE_HASH_LEFT : JoinHint.SHUFFLE_HASH_RIGHT;
            case MERGE -> JoinHint.MERGE;
            case NONE -> JoinHint.NONE;
        };
    }
}
