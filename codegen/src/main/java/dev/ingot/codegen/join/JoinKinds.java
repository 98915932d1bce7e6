package dev.ingot.codegen.join;

import dev.ingot.planner.physical.JoinKind;

/// What each kind of join asks of the code that runs it.
final class JoinKinds {
    private JoinKinds() {}

    /// Whether a probe row gives one row for each of its matches.
    static boolean givesPairs(JoinKind kind) {
        return kind.outputsProbe() && kind.outputsBuild() && kind != JoinKind.SINGLE;
    }

    static boolean needsUnmatchedProbeRows(JoinKind kind) {
        return switch (kind) {
            case PROBE_OUTER, FULL_OUTER, PROBE_ANTI, NULL_AWARE_ANTI, MARK, SINGLE -> true;
            case INNER, BUILD_OUTER, PROBE_SEMI, BUILD_SEMI, BUILD_ANTI -> false;
        };
    }

    static boolean givesUnmatchedBuildRows(JoinKind kind) {
        return kind == JoinKind.BUILD_OUTER || kind == JoinKind.FULL_OUTER || kind == JoinKind.BUILD_ANTI;
    }

    /// Whether build rows are flagged as they match, to be scanned once probing is over.
    static boolean tracksMatches(JoinKind kind) {
        return givesUnmatchedBuildRows(kind) || kind == JoinKind.BUILD_SEMI;
    }
}
