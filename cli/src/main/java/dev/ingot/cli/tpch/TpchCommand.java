package dev.ingot.cli.tpch;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.Terminal;
import dev.ingot.cli.workload.WorkloadCommand;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.DoubleConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import picocli.CommandLine.Command;

/// `ingot tpch`.
@Command(
        name = "tpch",
        sortOptions = false,
        description = "Generates and loads TPC-H, times its 22 queries and checks their answers.")
public final class TpchCommand extends WorkloadCommand {
    /// The generator needs a supplier for each of a part's four offers.
    private static final double SMALLEST_SCALE = 0.001;

    public TpchCommand(Terminal terminal) {
        super(terminal, SMALLEST_SCALE, 15);
    }

    @Override
    protected void load(Session session, DoubleConsumer progress) {
        load(scale, session, progress);
    }

    private static void load(double scale, Session session, DoubleConsumer progress) {
        try (BufferAllocator allocator = new RootAllocator();
                TpchData data = TpchData.generate(scale, allocator, progress)) {
            data.load(session);
        }
    }

    @Override
    protected SequencedMap<String, String> queries() {
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        for (int query = 1; query <= TpchQueries.COUNT; query++) {
            queries.put("Q" + query, TpchQueries.text(query));
        }
        return queries;
    }

    @Override
    protected boolean check(Session timed) throws IOException {
        if (scale == ReferenceAnswers.SCALE) {
            return matchesReference(timed);
        }
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession()) {
            load(ReferenceAnswers.SCALE, session, _ -> {});
            return matchesReference(session);
        }
    }

    private boolean matchesReference(Session session) throws IOException {
        int wrong = 0;
        for (int query = 1; query <= TpchQueries.COUNT; query++) {
            Optional<String> difference =
                    Answer.of(session, TpchQueries.text(query)).differenceFrom(ReferenceAnswers.of(query));
            if (difference.isPresent()) {
                terminal.err().println("Q" + query + " is wrong: " + difference.get());
                wrong++;
            }
        }
        print("%s of %s answers are right at scale %s, the one that has reference answers."
                .formatted(TpchQueries.COUNT - wrong, TpchQueries.COUNT, ReferenceAnswers.SCALE));
        return wrong == 0;
    }
}
