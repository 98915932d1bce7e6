package dev.ingot.jmh.race;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// Where DuckDB keeps loaded tables.
public enum DuckDbStorage {
    /// Both of the next two, of which each query gets the better.
    BEST,
    MEMORY,
    FILE,
    /// DuckDB does not run.
    NONE;

    public static final String DESCRIPTION =
            "DuckDB's storage: memory, file, the best of both for each query, or none for Ingot alone.";

    /// DuckDB has no JIT to wait for: these fill its buffers.
    private static final int WARM_UP_ROUNDS = 2;

    /// The entrants that hold these tables of a dataset.
    public List<Entrant> loading(Dataset dataset, List<String> tables, int threads) {
        List<Entrant> entrants = new ArrayList<>();
        if (this == BEST || this == MEMORY) {
            entrants.add(new Entrant(
                    "DuckDB memory",
                    WARM_UP_ROUNDS,
                    () -> DuckDbContender.running(dataset.create("TABLE", tables), threads)));
        }
        if (this == BEST || this == FILE) {
            Path file = dataset.checkpointed();
            entrants.add(new Entrant("DuckDB file", WARM_UP_ROUNDS, () -> DuckDbContender.opening(file, threads)));
        }
        return entrants;
    }

    /// The entrant, if any, of a workload in which storage plays no part.
    public List<Entrant> opening(Supplier<Contender> opener) {
        return this == NONE ? List.of() : List.of(new Entrant("DuckDB", WARM_UP_ROUNDS, opener));
    }
}
