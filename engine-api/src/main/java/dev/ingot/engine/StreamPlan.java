package dev.ingot.engine;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.time.TumblingWindow;
import dev.ingot.runtime.source.Concatenation;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An analyzed plan that reads a stream, and that gives the right rows when it is run over one piece after another.
///
/// That holds if each operator above the stream takes its rows one by one. One of them may be an aggregate that is
/// grouped by a window of the watermark's column, and then each piece must be whole windows.
final class StreamPlan {
    /// What is known of the rows that come from the stream, at one place in the plan.
    ///
    /// @param times the columns that hold the watermark's timestamp
    /// @param starts those that hold the start of a window of it
    private record Flow(Set<Attribute> times, Map<Attribute, TumblingWindow> starts) {
        Flow through(List<Assignment> assignments) {
            Flow next = new Flow(new HashSet<>(), new LinkedHashMap<>());
            for (Assignment assignment : assignments) {
                if (times.contains(assignment.value())) {
                    next.times.add(assignment.target());
                }
                windowOf(assignment.value()).ifPresent(window -> next.starts.put(assignment.target(), window));
            }
            return next;
        }

        private Optional<TumblingWindow> windowOf(Expr value) {
            return value instanceof Call call
                            && call.operands().size() == 1
                            && times.contains(call.operands().getFirst())
                    ? TumblingWindow.startedBy(call.function())
                    : Optional.ofNullable(starts.get(value));
        }
    }

    private final StreamSource stream;
    private final Plan body;
    private final long limit;
    private @Nullable TumblingWindow window;

    private StreamPlan(StreamSource stream, Plan plan) {
        this.stream = stream;
        this.body = plan instanceof Limit top && top.offset() == 0 ? top.input() : plan;
        this.limit = plan instanceof Limit top ? top.count() : Long.MAX_VALUE;
        follow(body);
    }

    /// The plan as one over a stream, if it reads any.
    ///
    /// @throws QueryException if it could never give a row, or not the right ones
    static Optional<StreamPlan> of(Plan analyzed) {
        return streamIn(analyzed).map(stream -> new StreamPlan(stream, analyzed));
    }

    StreamSource stream() {
        return stream;
    }

    long limit() {
        return limit;
    }

    /// The windows by which the plan aggregates, if it does.
    @Nullable
    TumblingWindow window() {
        return window;
    }

    /// The plan for at most `count` rows from one piece of the stream.
    ///
    /// @param times if it aggregates, the times of the rows that count
    Plan over(List<? extends TableSource> piece, @Nullable Range times, long count) {
        Plan plan = substitute(body, new Concatenation(stream.columns(), piece), times);
        return count == Long.MAX_VALUE ? plan : new Limit(plan, count, 0);
    }

    private Plan substitute(Plan plan, TableSource rows, @Nullable Range times) {
        return plan.transformUp(node -> switch (node) {
            case Scan scan
            when scan.source() instanceof StreamSource -> {
                Plan replaced = new Scan(scan.name(), rows, scan.columns(), scan.output());
                yield times == null
                        ? replaced
                        : within(replaced, timesOf(scan).iterator().next(), times);
            }
            case Shared shared
            when reads(shared) -> shared.withDefinition(substitute(shared.definition(), rows, times));
            default -> node;
        });
    }

    private static Plan within(Plan plan, Attribute time, Range times) {
        return Plans.filter(
                plan,
                List.of(
                        new Comparison(CompareOp.GREATER_OR_EQUAL, time, new Literal(times.min(), time.type())),
                        new Comparison(CompareOp.LESS_OR_EQUAL, time, new Literal(times.max(), time.type()))));
    }

    private Flow follow(Plan plan) {
        if (Lists.any(Plans.subqueries(plan), subquery -> reads(subquery.plan()))) {
            throw stream.neverEnds("a subquery");
        }
        return switch (plan) {
            case Scan scan -> new Flow(timesOf(scan), Map.of());
            case Filter filter -> follow(filter.input());
            case Generate generate -> follow(generate.input());
            case Project project -> follow(project.input()).through(project.assignments());
            case Shared shared ->
                follow(shared.definition())
                        .through(Assignment.zip(
                                shared.output(),
                                Lists.map(shared.columns(), shared.definition().output()::get)));
            case Join join -> follow(streamedSide(join));
            case Aggregate aggregate -> follow(aggregate);
            case Sort _ -> throw stream.neverEnds("ORDER BY");
            default -> throw QueryException.unsupported(plan.getClass().getSimpleName() + " over a stream");
        };
    }

    private Flow follow(Aggregate aggregate) {
        Flow keys = follow(aggregate.input()).through(aggregate.keys());
        TumblingWindow grouping = keys.starts().values().stream().findFirst().orElse(null);
        if (grouping == null || (window != null && !window.equals(grouping))) {
            throw stream.neverEnds("this aggregate")
                    .withHint("give the stream a watermark, and group by window(time, '1 minute') of that column");
        }
        window = grouping;
        return keys;
    }

    private Plan streamedSide(Join join) {
        boolean left = reads(join.left());
        if (left && reads(join.right())) {
            throw QueryException.unsupported("a join of two streams");
        }
        if (left
                ? join.type().keepsUnmatchedRight()
                : join.type() != JoinType.INNER && join.type() != JoinType.RIGHT_OUTER) {
            throw stream.neverEnds("a join that keeps or drops a table's rows by whether they have a match");
        }
        return left ? join.left() : join.right();
    }

    private Set<Attribute> timesOf(Scan scan) {
        StreamSource.Watermark watermark = stream.watermark();
        return watermark == null ? Set.of() : Set.of(scan.output().get(watermark.column()));
    }

    static boolean reads(Plan plan) {
        return streamIn(plan).isPresent();
    }

    private static Optional<StreamSource> streamIn(Plan plan) {
        List<StreamSource> streams = new ArrayList<>();
        Plans.forEachOperator(plan, operator -> {
            if (operator instanceof Scan scan && scan.source() instanceof StreamSource stream) {
                streams.add(stream);
            }
        });
        return streams.isEmpty() ? Optional.empty() : Optional.of(streams.getFirst());
    }
}
