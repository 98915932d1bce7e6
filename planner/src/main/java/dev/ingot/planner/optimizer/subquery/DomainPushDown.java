package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.lowering.Aggregation;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;

/// Decorrelates any subquery, after Neumann and Kemper's "Unnesting Arbitrary Queries".
///
/// The *domain* is the distinct values of the outer columns that the subquery reads. It is joined in wherever the
/// subquery stops being correlated, and each operator above is made to treat the domain's values apart.
final class DomainPushDown {
    private final List<Attribute> outer;
    private final Reusable outerRows;
    private final List<Expr> guards;
    private final AttributeIds ids;

    /// A plan that has the rows of the original for every value of the domain, which it gives in further columns.
    record PerValue(Plan plan, List<Attribute> domain) {}

    /// Only the outer rows that satisfy `guards` contribute to the domain.
    DomainPushDown(List<Attribute> outer, Reusable outerRows, List<Expr> guards, AttributeIds ids) {
        this.guards = guards;
        this.outer = outer;
        this.outerRows = outerRows;
        this.ids = ids;
    }

    Decorrelated decorrelate(Plan subquery) {
        return matched(push(subquery));
    }

    /// The result lacks the row that an aggregate without keys gives for no input.
    Decorrelated group(Aggregate subquery) {
        return matched(groupPerValue(subquery));
    }

    private Decorrelated matched(PerValue rows) {
        return new Decorrelated(rows.plan(), Predicates.allSame(outer, rows.domain()));
    }

    private PerValue push(Plan plan) {
        if (!Plans.readsAny(plan, outer)) {
            return joinDomain(plan, Literal.TRUE);
        }
        return switch (plan) {
            case Filter(Plan input, Expr predicate) when !Plans.readsAny(input, outer) -> joinDomain(input, predicate);
            case Filter _, Generate _ -> {
                PerValue input = push(plan.children().getFirst());
                yield new PerValue(over(plan, input), input.domain());
            }
            case Project project -> pushProject(project);
            case Aggregate aggregate -> pushAggregate(aggregate);
            case Window window -> pushWindow(window);
            case Expand expand -> pushExpand(expand);
            case Union union -> pushUnion(union);
            case Join join -> pushJoin(join);
            case Values values -> push(RewriteSubqueries.unionOfRows(values, ids));
            case Sort sort -> push(sort.input());
            case Limit limit -> pushLimit(limit);
            case Scan _, Shared _, Recursion _, AnalysisPlan _ ->
                throw new IllegalStateException(plan.getClass().getSimpleName() + " cannot be correlated here");
        };
    }

    private PerValue domain() {
        Plan copy = outerRows.another();
        Substitution inCopy = Substitution.of(outerRows.original().output(), copy.output());
        Plan rows = Plans.filter(copy, Lists.map(guards, inCopy));
        List<Expr> columns = Lists.map(outer, inCopy);
        List<Attribute> domain = ids.copies(outer);
        return new PerValue(new Aggregate(rows, Assignment.zip(domain, columns), List.of()), domain);
    }

    private PerValue joinDomain(Plan uncorrelated, Expr condition) {
        PerValue values = domain();
        return new PerValue(
                new Join(
                        values.plan(),
                        uncorrelated,
                        JoinType.INNER,
                        reading(values).apply(condition)),
                values.domain());
    }

    private Substitution reading(PerValue input) {
        return Substitution.of(outer, input.domain());
    }

    /// The operator over `input`, reading the domain in place of the outer columns.
    private Plan over(Plan operator, PerValue input) {
        return operator.mapExpressions(reading(input)).withChildren(List.of(input.plan()));
    }

    private PerValue pushProject(Project project) {
        PerValue input = push(project.input());
        List<Assignment> assignments = ((Project) over(project, input)).assignments();
        return new PerValue(
                new Project(input.plan(), Lists.concat(assignments, Lists.map(input.domain(), Assignment::identity))),
                input.domain());
    }

    private PerValue groupPerValue(Aggregate original) {
        // Calls that follow the order of their rows have been given nondeterministic numbers for it.
        boolean followsOrder = !Lists.all(original.calls(), AggregateCall::isDeterministic);
        PerValue input = followsOrder ? pushInOrder(original.input()) : push(original.input());
        Aggregate aggregate = (Aggregate) over(original, input);
        List<Assignment> keys = Lists.concat(aggregate.keys(), Lists.map(input.domain(), Assignment::identity));
        return new PerValue(new Aggregate(input.plan(), keys, aggregate.calls()), input.domain());
    }

    private PerValue pushInOrder(Plan plan) {
        List<SortOrder> orders = new ArrayList<>();
        PerValue input = push(exposeOrder(plan, orders));
        return orders.isEmpty() ? input : new PerValue(new Sort(input.plan(), List.copyOf(orders)), input.domain());
    }

    private PerValue pushAggregate(Aggregate original) {
        PerValue grouped = groupPerValue(original);
        if (!original.keys().isEmpty()) {
            return grouped;
        }
        // Without keys there is a row even for a value that has no input, and its counts are zero.
        PerValue values = domain();
        Aggregate renamed = Aggregation.withFreshOutput((Aggregate) grouped.plan(), ids);
        Expr sameValue = Predicates.and(Predicates.allSame(values.domain(), Assignment.targets(renamed.keys())));
        List<Expr> results = Aggregation.withZeroCounts(renamed, renamed.output())
                .subList(outer.size(), renamed.output().size());
        List<Assignment> assignments = Lists.concat(
                Assignment.zip(original.output(), results), Lists.map(values.domain(), Assignment::identity));
        return new PerValue(
                new Project(new Join(values.plan(), renamed, JoinType.LEFT_OUTER, sameValue), assignments),
                values.domain());
    }

    private PerValue pushWindow(Window original) {
        PerValue input = push(original.input());
        Window window = original.mapExpressions(reading(input));
        return new PerValue(
                new Window(input.plan(), window.spec().within(input.domain()), window.calls()), input.domain());
    }

    private PerValue pushExpand(Expand expand) {
        PerValue input = push(expand.input());
        List<Attribute> domain = ids.copies(outer);
        List<List<Expr>> projections =
                Lists.map(((Expand) over(expand, input)).projections(), row -> Lists.concat(row, input.domain()));
        return new PerValue(new Expand(input.plan(), projections, Lists.concat(expand.output(), domain)), domain);
    }

    private PerValue pushUnion(Union union) {
        List<Plan> inputs = Lists.map(union.inputs(), input -> {
            PerValue pushed = push(input);
            return Plans.select(pushed.plan(), Lists.concat(input.output(), pushed.domain()));
        });
        List<Attribute> domain = ids.copies(outer);
        return new PerValue(new Union(inputs, Lists.concat(union.output(), domain)), domain);
    }

    /// A side needs the domain if it is correlated, or if its rows come out without a match.
    private PerValue pushJoin(Join join) {
        boolean leftIsCorrelated = Plans.readsAny(join.left(), outer);
        boolean rightIsCorrelated = Plans.readsAny(join.right(), outer);
        JoinType type = join.type();
        boolean onRight = rightIsCorrelated || type == JoinType.RIGHT_OUTER || type == JoinType.FULL_OUTER;
        boolean onLeft = leftIsCorrelated || !onRight || (type != JoinType.INNER && type != JoinType.RIGHT_OUTER);
        if (!onLeft || !onRight) {
            PerValue side = push(onLeft ? join.left() : join.right());
            List<Plan> inputs = onLeft ? List.of(side.plan(), join.right()) : List.of(join.left(), side.plan());
            return new PerValue(join.mapExpressions(reading(side)).withChildren(inputs), side.domain());
        }
        PerValue left = push(join.left());
        PerValue right = push(join.right());
        Expr sameValue = Predicates.and(Predicates.allSame(left.domain(), right.domain()));
        Plan joined = join.withCondition(Predicates.and(sameValue, reading(left).apply(join.condition())))
                .withChildren(List.of(left.plan(), right.plan()));
        if (type != JoinType.FULL_OUTER) {
            return new PerValue(joined, type == JoinType.RIGHT_OUTER ? right.domain() : left.domain());
        }
        List<Attribute> domain = ids.copies(outer);
        List<Expr> either =
                Lists.zip(left.domain(), right.domain(), (first, second) -> new Coalesce(List.of(first, second)));
        return new PerValue(Plans.extend(joined, Assignment.zip(domain, either)), domain);
    }

    private PerValue pushLimit(Limit limit) {
        List<SortOrder> orders = new ArrayList<>();
        PerValue input = push(exposeOrder(limit.input(), orders));
        List<SortOrder> keys = Lists.map(orders, order -> order.map(reading(input)));
        return new PerValue(new LimitPerGroup(input.domain(), keys, limit, ids).over(input.plan()), input.domain());
    }

    /// The plan without the sort that orders it, and with that sort's keys, which are added to `orders`, as columns.
    private Plan exposeOrder(Plan plan, List<SortOrder> orders) {
        return switch (plan) {
            case Sort sort -> {
                List<Assignment> keys =
                        Lists.map(sort.orders(), order -> new Assignment(ids.freshFor(order.key()), order.key()));
                orders.addAll(Lists.zip(sort.orders(), keys, (order, key) -> order.map(_ -> key.target())));
                yield Plans.extend(sort.input(), keys);
            }
            case Project project -> {
                Plan input = exposeOrder(project.input(), orders);
                yield new Project(
                        input,
                        Lists.concat(
                                project.assignments(),
                                Lists.map(orders, order -> Assignment.identity((Attribute) order.key()))));
            }
            case Filter filter -> new Filter(exposeOrder(filter.input(), orders), filter.predicate());
            case Limit limit -> {
                Plan input = exposeOrder(limit.input(), orders);
                yield limit.withChildren(List.of(orders.isEmpty() ? input : new Sort(input, List.copyOf(orders))));
            }
            default -> plan;
        };
    }
}
