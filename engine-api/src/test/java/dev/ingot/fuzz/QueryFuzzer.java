package dev.ingot.fuzz;

import dev.ingot.runtime.kernel.Simd;
import dev.ingot.runtime.memory.Memory;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Runs the queries of consecutive seeds, and reports each kind of fault as a small script. A seed alone decides the
/// tables, the settings and the query. `docs/testing.md` describes the system properties.
public final class QueryFuzzer {
    /// Neighbouring seeds share their tables, which take as long to load as many queries take to run.
    private static final int SEEDS_PER_SCHEMA = 200;

    private static final int PROGRESS_EVERY = 5_000;
    private static final int WORKERS = Integer.getInteger("fuzz.workers", 1);
    private static final int REPORTS_PER_KIND = Integer.getInteger("fuzz.reports", 3);
    private static final int SECONDS_TO_SHRINK = Integer.getInteger("fuzz.shrink", 10);
    private static final int MOST_SECONDS = Integer.getInteger("fuzz.seconds", Integer.MAX_VALUE);

    private final Tally tally = new Tally();
    private final long firstSeed;
    private final Predicate<Tally> isDone;
    private final AtomicLong nextSchema;
    private final UnaryOperator<String> tamper;
    private final Consumer<String> out;

    /// @param tamper changes each query that Ingot gets, to plant a fault
    QueryFuzzer(long firstSeed, Predicate<Tally> isDone, UnaryOperator<String> tamper, Consumer<String> out) {
        this.isDone = isDone;
        this.firstSeed = firstSeed;
        this.tamper = tamper;
        this.out = out;
        nextSchema = new AtomicLong(firstSeed / SEEDS_PER_SCHEMA);
    }

    /// Takes how many queries to run, refused ones aside, and the first seed.
    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        System.out.println("First seed: " + arguments[1] + ". Checked memory: " + Memory.CHECKED
                + ". Bits in a vector: " + Simd.BITS + ".");
        int count = Integer.parseInt(arguments[0]);
        QueryFuzzer fuzzer = new QueryFuzzer(
                Long.parseLong(arguments[1]),
                tally -> tally.counted() >= count || tally.seconds() > MOST_SECONDS,
                UnaryOperator.identity(),
                System.out::println);
        try (ExecutorService workers = Executors.newFixedThreadPool(WORKERS)) {
            for (Future<Tally> worker : workers.invokeAll(Collections.<Callable<Tally>>nCopies(WORKERS, fuzzer::run))) {
                worker.get();
            }
        }
        System.out.print(fuzzer.tally);
        System.exit(fuzzer.tally.passes() ? 0 : 1);
    }

    /// Several threads may call it, and each has engines of its own.
    Tally run() throws IOException, SQLException {
        try (Judge judge = new Judge(tamper)) {
            while (!isDone.test(tally)) {
                long schema = nextSchema.getAndIncrement();
                List<Table> tables = Tables.random(new Dice(~schema));
                List<Relation> relations = tables.stream().map(Relation::of).toList();
                long start = schema * SEEDS_PER_SCHEMA;
                for (long seed = Math.max(start, firstSeed);
                        seed < start + SEEDS_PER_SCHEMA && !isDone.test(tally);
                        seed++) {
                    Dice dice = new Dice(seed);
                    Generator generator = new Generator(dice, relations);
                    run(judge, seed, new Case(tables, Variants.random(dice, generator.isLarge()), generator.query()));
                }
            }
        }
        return tally;
    }

    private void run(Judge judge, long seed, Case generated) {
        long writes = judge.spillWrites();
        Verdict verdict = judge.judge(generated);
        int alike = tally.add(seed, verdict, judge.spillWrites() > writes);
        if (tally.generated() % PROGRESS_EVERY == 0) {
            out.accept(tally.progress());
        }
        boolean notable = verdict.outcome().isFault()
                || (Boolean.getBoolean("fuzz.all") && !verdict.kind().isEmpty());
        if (notable && alike <= REPORTS_PER_KIND) {
            out.accept("\n-- Seed " + seed + "\n" + shrunk(judge, generated, verdict));
        }
    }

    private static String shrunk(Judge judge, Case failing, Verdict verdict) {
        long deadline = System.nanoTime() + SECONDS_TO_SHRINK * 1_000_000_000L;
        AtomicReference<Verdict> last = new AtomicReference<>(verdict);
        Case small = Shrinker.shrink(failing, candidate -> {
            if (System.nanoTime() > deadline) {
                return false;
            }
            Verdict again = judge.judge(candidate);
            boolean same = again.outcome() == verdict.outcome() && again.kind().equals(verdict.kind());
            if (same) {
                last.set(again);
            }
            return same;
        });
        return small.script() + "\n" + last.get().details().replaceAll("(?m)^", "-- ");
    }
}
