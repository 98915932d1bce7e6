package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parameter.Arguments;
import dev.ingot.planner.parameter.Markers;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.host.JavaTypes;
import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/// A statement that is parsed once. A query also keeps its latest plans, one for each list of parameter types.
/// Thread-safe.
public final class Prepared {
    private static final int KEPT_PLANS = 8;

    /// @param catalog what the names in the plans stood for; it holds none of them any more
    private record Kept(
            QueryPlans plans, Arguments arguments, StatementCatalog catalog, Settings settings, Extensions extensions) {
        @SuppressWarnings("ReferenceEquality") // both are replaced when they change
        boolean serves(Run run, List<Literal> values) {
            return settings == run.settings() && extensions == run.extensions() && arguments.serves(values);
        }
    }

    private final Statement statement;
    private final Markers markers;
    private final AtomicLong plannings = new AtomicLong();
    private volatile List<Kept> kept = List.of();

    public Prepared(Run run, String sql) {
        statement = run.parse(sql);
        markers = SqlParser.markers(sql, run.settings().get(Setting.DOUBLE_QUOTED_IDENTIFIERS));
        if (markers.count() > 0
                && (statement instanceof Statement.CreateView || statement instanceof Statement.CacheTable)) {
            throw QueryException.unsupported("a parameter in the query of a view");
        }
    }

    public Markers markers() {
        return markers;
    }

    /// How many runs have needed a new plan.
    public long plannings() {
        return plannings.get();
    }

    /// The statement with a Java value for each parameter.
    public Executable bind(List<? extends @Nullable Object> javaValues) {
        markers.checkCount(javaValues.size());
        List<Literal> values = new ArrayList<>(javaValues.size());
        javaValues.forEach(value -> values.add(literal(value)));
        return new Executable() {
            @Override
            public Statement statement(Run run) {
                run.bind(Arguments.allFixed(markers, values, run.settings().planner()));
                return statement;
            }

            @Override
            public Outcome run(Run run, BufferAllocator allocator) {
                return statement instanceof Statement.Query(Plan query)
                        ? Queries.start(run, plans(run, query, values), allocator)
                        : Executable.super.run(run, allocator);
            }
        };
    }

    public static Literal literal(@Nullable Object value) {
        DataType type = JavaTypes.ofValue(value);
        return new Literal(JavaValues.toConstant(value, type), type);
    }

    public List<Optional<DataType>> parameterTypes(Run run) {
        return ParameterTypes.of(run, statement, markers);
    }

    /// The statement once for each row of values. It tells `stored` the count of each that has taken effect.
    public Executable bindBatch(List<@Nullable Object[]> rows, LongConsumer stored) {
        return new Executable() {
            @Override
            public Statement statement(Run run) {
                return statement;
            }

            @Override
            public Outcome run(Run run, BufferAllocator allocator) {
                Optional<BatchInsert> insert = asBatchInsert();
                if (insert.isPresent()) {
                    return insert.get().run(run, rows, stored);
                }
                long total = 0;
                for (@Nullable Object[] row : rows) {
                    long count = run.part(part -> drain(bind(Arrays.asList(row)).run(part, allocator)));
                    stored.accept(count);
                    total += count;
                }
                return Outcome.stored(total);
            }
        };
    }

    private static long drain(Outcome outcome) {
        for (ArrowRecordBatch batch = outcome.batches().get();
                batch != null;
                batch = outcome.batches().get()) {
            batch.close();
        }
        return outcome.affectedRows();
    }

    /// The statement as one that inserts many rows of values at once, if it can be.
    private Optional<BatchInsert> asBatchInsert() {
        return statement instanceof Statement.Insert insert && !insert.overwrite() && !insert.byName()
                ? BatchInsert.of(insert, markers)
                : Optional.empty();
    }

    private QueryPlans plans(Run run, Plan query, List<Literal> values) {
        List<Kept> candidates = kept;
        for (Kept candidate : candidates) {
            if (candidate.serves(run, values) && run.openCatalog().agreesWith(candidate.catalog())) {
                return candidate.plans().bind(values);
            }
        }
        plannings.incrementAndGet();
        Kept made = analyze(
                run,
                query,
                values,
                candidates.isEmpty()
                        ? Set.of()
                        : candidates.getFirst().arguments().fixed());
        if (StreamPlan.reads(made.plans().analyzed())) {
            // Each piece of a stream is planned from the analyzed plan, so the values must be in that.
            return analyze(run, query, values, all()).plans();
        }
        if (made.catalog().isRepeatable() && made.plans().isDeterministic()) {
            made.plans().physical();
            kept = Stream.concat(
                            Stream.of(made),
                            candidates.stream().filter(old -> !old.arguments().serves(values)))
                    .limit(KEPT_PLANS)
                    .toList();
        }
        return made.plans().bind(values);
    }

    private Set<Integer> all() {
        return Set.copyOf(Lists.indexes(markers.count()));
    }

    /// Analyzes the query with as few parameters fixed, besides `fixed`, as it can do with.
    private Kept analyze(Run run, Plan query, List<Literal> values, Set<Integer> fixed) {
        Arguments arguments =
                new Arguments(markers, values, fixed, run.settings().planner());
        run.bind(arguments);
        StatementCatalog catalog = run.openCatalog();
        QueryPlans plans = run.plan(query, catalog);
        try {
            plans.analyzed();
        } catch (QueryException failure) {
            if (fixed.size() == values.size()) {
                throw failure;
            }
            // Some place takes only a literal, or else this fails again.
            return analyze(run, query, values, all());
        }
        return arguments.required().equals(fixed)
                ? new Kept(plans, arguments, catalog, run.settings(), run.extensions())
                : analyze(run, query, values, arguments.required());
    }
}
