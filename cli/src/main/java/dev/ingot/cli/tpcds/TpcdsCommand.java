package dev.ingot.cli.tpcds;

import dev.ingot.Session;
import dev.ingot.cli.Terminal;
import dev.ingot.cli.workload.WorkloadCommand;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.DoubleConsumer;
import picocli.CommandLine.Command;

/// `ingot tpcds`.
@Command(
        name = "tpcds",
        sortOptions = false,
        description = "Generates and loads TPC-DS, and times its 103 query texts.")
public final class TpcdsCommand extends WorkloadCommand {
    /// Below this, the generator leaves some tables empty.
    private static final double SMALLEST_SCALE = 0.01;

    public TpcdsCommand(Terminal terminal) {
        super(terminal, SMALLEST_SCALE, 5);
    }

    @Override
    protected void load(Session session, DoubleConsumer progress) {
        TpcdsData.load(scale, session, progress);
    }

    @Override
    protected SequencedMap<String, String> queries() {
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        TpcdsQueries.NAMES.forEach(name -> queries.put(name, TpcdsQueries.text(name)));
        return queries;
    }

    @Override
    protected boolean check(Session session) throws IOException {
        print("The generator has no reference answers. `./benchmark tpcds` compares them with DuckDB's.");
        return true;
    }
}
