package dev.ingot.codegen.join;

import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.hash.KeySets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// A join's build side that lies in partitions. Scans on the probe side still get its keys, so that they need not
/// write the rows that match nothing.
public final class SpilledBuild {
    private final SpilledStage stage;
    private final long probes;
    private final QueryResources resources;
    private final Map<Integer, Optional<KeySet>> keySets = new HashMap<>();

    /// For keys against which about `probes` rows will be tested.
    public SpilledBuild(SpilledStage stage, long probes, QueryResources resources) {
        this.stage = stage;
        this.probes = probes;
        this.resources = resources.withAllocator(stage.memory());
    }

    public SpilledStage stage() {
        return stage;
    }

    /// The values of one integer key, unless all are NULL.
    public Optional<KeySet> keySet(int key) {
        return keySets.computeIfAbsent(
                key, _ -> KeySets.of(stage.table(), stage.partitioning().keys().get(key), probes, resources));
    }
}
