package dev.ingot.planner.rule;

import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.plan.RecursionLimits;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The settings that planning reads. Start from [#DEFAULT] and change it through [#toBuilder()].
///
/// @param optionalRules whether rules that are not mandatory run at all
/// @param disabledRules the names of optional rules that do not run
/// @param trace whether each change is recorded in the [PlannerContext]
/// @param autoBroadcastJoinThreshold the most bytes of a build side that all threads share; negative for none
/// @param forcedJoinStrategy used for every join that allows it, whatever it costs
public record PlannerSettings(
        boolean caseSensitive,
        boolean doubleQuotedIdentifiers,
        ZoneId timeZone,
        boolean optionalRules,
        Set<String> disabledRules,
        boolean trace,
        boolean adaptive,
        long autoBroadcastJoinThreshold,
        boolean preferSortMergeJoin,
        @Nullable JoinStrategy forcedJoinStrategy,
        int threads,
        RecursionLimits recursionLimits) {
    public static final PlannerSettings DEFAULT = new PlannerSettings(
            false,
            true,
            ZoneOffset.UTC,
            true,
            Set.of(),
            false,
            true,
            256L << 20,
            false,
            null,
            Runtime.getRuntime().availableProcessors(),
            RecursionLimits.DEFAULT);

    /// Whether the optional rule of this name runs.
    public boolean isEnabled(String rule) {
        return optionalRules && !disabledRules.contains(rule);
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /// Changes some settings and keeps the rest.
    public static final class Builder {
        private boolean caseSensitive;
        private boolean doubleQuotedIdentifiers;
        private ZoneId timeZone;
        private boolean optionalRules;
        private Set<String> disabledRules;
        private boolean trace;
        private boolean adaptive;
        private long autoBroadcastJoinThreshold;
        private boolean preferSortMergeJoin;
        private @Nullable JoinStrategy forcedJoinStrategy;
        private int threads;
        private RecursionLimits recursionLimits;

        private Builder(PlannerSettings from) {
            caseSensitive = from.caseSensitive;
            doubleQuotedIdentifiers = from.doubleQuotedIdentifiers;
            timeZone = from.timeZone;
            optionalRules = from.optionalRules;
            disabledRules = from.disabledRules;
            trace = from.trace;
            adaptive = from.adaptive;
            autoBroadcastJoinThreshold = from.autoBroadcastJoinThreshold;
            preferSortMergeJoin = from.preferSortMergeJoin;
            forcedJoinStrategy = from.forcedJoinStrategy;
            threads = from.threads;
            recursionLimits = from.recursionLimits;
        }

        public Builder caseSensitive(boolean value) {
            caseSensitive = value;
            return this;
        }

        public Builder doubleQuotedIdentifiers(boolean value) {
            doubleQuotedIdentifiers = value;
            return this;
        }

        public Builder timeZone(ZoneId value) {
            timeZone = value;
            return this;
        }

        public Builder optionalRules(boolean value) {
            optionalRules = value;
            return this;
        }

        public Builder disabledRules(Set<String> value) {
            disabledRules = Set.copyOf(value);
            return this;
        }

        public Builder trace(boolean value) {
            trace = value;
            return this;
        }

        public Builder adaptive(boolean value) {
            adaptive = value;
            return this;
        }

        public Builder autoBroadcastJoinThreshold(long value) {
            autoBroadcastJoinThreshold = value;
            return this;
        }

        public Builder preferSortMergeJoin(boolean value) {
            preferSortMergeJoin = value;
            return this;
        }

        public Builder forcedJoinStrategy(@Nullable JoinStrategy value) {
            forcedJoinStrategy = value;
            return this;
        }

        public Builder threads(int value) {
            threads = value;
            return this;
        }

        public Builder recursionLimits(RecursionLimits value) {
            recursionLimits = value;
            return this;
        }

        public PlannerSettings build() {
            return new PlannerSettings(
                    caseSensitive,
                    doubleQuotedIdentifiers,
                    timeZone,
                    optionalRules,
                    disabledRules,
                    trace,
                    adaptive,
                    autoBroadcastJoinThreshold,
                    preferSortMergeJoin,
                    forcedJoinStrategy,
                    threads,
                    recursionLimits);
        }
    }
}
