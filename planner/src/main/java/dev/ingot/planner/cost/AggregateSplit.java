package dev.ingot.planner.cost;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.lowering.SplitCall;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// An aggregate as two: a lower one over a part of its input, and an upper one that merges what is left of those
/// groups after the operators in between.
///
/// The lower one groups by every column of the part that anything above reads, so whatever happens to one row of a
/// group, be it dropped, repeated or paired, happens to all of them.
final class AggregateSplit {
    /// What becomes of the part's rows on their way to the aggregate.
    enum Passage {
        /// All arrive.
        WHOLE,
        /// Some are dropped, so nothing that can fail may be computed for them.
        SELECTIVE,
        /// Some are dropped, and rows of NULLs are added.
        PADDED
    }

    /// A sum of decimals with no more digits than this has room for ten billion of them.
    private static final int SAFE_SUM_PRECISION = 28;

    private final AggregateSite site;
    private final Plan part;
    private final List<Attribute> partColumns;
    private final Passage passage;
    private final AttributeIds ids;
    private final Set<Attribute> readAbove = new LinkedHashSet<>();
    private final List<Assignment> lowerKeys = new ArrayList<>();
    private final List<AggregateCall> lowerCalls = new ArrayList<>();
    private final List<Assignment> upperKeys = new ArrayList<>();
    private final List<AggregateCall> upperCalls = new ArrayList<>();
    private final List<Assignment> results = new ArrayList<>();

    private AggregateSplit(AggregateSite site, Plan part, Passage passage, AttributeIds ids) {
        this.site = site;
        this.part = part;
        this.partColumns = part.output();
        this.passage = passage == Passage.WHOLE && !site.conjuncts().isEmpty() ? Passage.SELECTIVE : passage;
        this.ids = ids;
    }

    /// @param between what the operator between the part and the site computes
    static Optional<AggregateSplit> of(
            AggregateSite site, Plan part, Passage passage, List<Expr> between, AttributeIds ids) {
        return new AggregateSplit(site, part, passage, ids).divide(between, true);
    }

    /// With nothing in between, and the lower aggregate grouping by the columns from which the keys are computed.
    static Optional<AggregateSplit> beforeKeys(Aggregate aggregate, AttributeIds ids) {
        AggregateSite site = new AggregateSite(
                aggregate.keys(), aggregate.calls(), aggregate.partial(), List.of(), aggregate.input());
        return AggregateSite.isDeterministic(aggregate)
                ? new AggregateSplit(site, aggregate.input(), Passage.WHOLE, ids).divide(List.of(), false)
                : Optional.empty();
    }

    private Optional<AggregateSplit> divide(List<Expr> between, boolean earlyKeys) {
        if (!Lists.all(site.calls(), this::addCall)) {
            return Optional.empty();
        }
        site.keys().forEach(key -> addKey(key, earlyKeys));
        Lists.concat(between, site.conjuncts()).forEach(expr -> expr.addReferencesTo(readAbove));
        List<Attribute> passed = Lists.filter(partColumns, readAbove::contains);
        lowerKeys.addAll(Lists.map(passed, Assignment::identity));
        // Without keys, the lower aggregate would make a row out of none.
        boolean sound = !lowerKeys.isEmpty() && Lists.all(passed, key -> Dependencies.equalMeansSame(key.type()));
        return sound ? Optional.of(this) : Optional.empty();
    }

    Aggregate lower(boolean partial) {
        return new Aggregate(part, List.copyOf(lowerKeys), List.copyOf(lowerCalls), partial);
    }

    /// @param below the site's operator, over the lower aggregate
    Aggregate upper(Plan below) {
        return new Aggregate(
                Plans.filter(below, site.conjuncts()), List.copyOf(upperKeys), List.copyOf(upperCalls), site.partial());
    }

    /// What the original aggregate gave. One that was partial itself has moved down, and leaves nothing to merge.
    Plan merge(Plan below) {
        return finish(site.partial() ? RemoveRedundantAggregate.rowByRow(upper(below)) : upper(below));
    }

    /// @param merged the upper aggregate, or what stands for it
    Plan finish(Plan merged) {
        List<Assignment> keys = Lists.map(Assignment.targets(upperKeys), Assignment::identity);
        return Lists.all(results, Assignment::isIdentity) ? merged : new Project(merged, Lists.concat(keys, results));
    }

    /// A computed key is computed early where it can be, since it has fewer values than its columns.
    private void addKey(Assignment key, boolean mayBeEarly) {
        Expr value = key.value();
        boolean early = mayBeEarly
                && !Exprs.isLeaf(value)
                && isComputable(value)
                && (passage != Passage.PADDED || Predicates.becomesNull(value, partColumns::contains));
        if (early) {
            Attribute computed = ids.fresh(key.target().name(), value.type());
            lowerKeys.add(new Assignment(computed, value));
            upperKeys.add(new Assignment(key.target(), computed));
        } else {
            value.addReferencesTo(readAbove);
            upperKeys.add(key);
        }
    }

    private boolean addCall(AggregateCall call) {
        if (!(call.function() instanceof AggregateFunction.Basic)) {
            return false;
        }
        List<Expr> operands = call.operands();
        if (Lists.all(operands, this::isComputable) && fitsInParts(call) && ignoresPadding(call)) {
            SplitCall split = SplitCall.of(call, ids);
            lowerCalls.addAll(split.partials());
            upperCalls.add(split.merge());
            results.add(split.result());
            return true;
        }
        if (call.function() == AggregateFunction.COUNT
                && call.arguments().isEmpty()
                && call.filter().equals(Literal.TRUE)) {
            // A row of padding stands for one row.
            SplitCall split = SplitCall.of(call, ids);
            lowerCalls.addAll(split.partials());
            upperCalls.add(split.merge()
                    .map(rows -> rows instanceof Attribute ? new Coalesce(List.of(rows, Exprs.bigint(1))) : rows));
            results.add(split.result());
            return true;
        }
        if (addConditionalSum(call)) {
            return true;
        }
        // Other calls stay as they are, which is right only if it does not matter how often they see a value.
        operands.forEach(operand -> operand.addReferencesTo(readAbove));
        upperCalls.add(call);
        results.add(Assignment.identity(call.target()));
        return call.function() != AggregateFunction.COUNT && call.function() != AggregateFunction.SUM;
    }

    /// `sum(CASE WHEN p THEN x END)` sums `x` early and chooses among the sums, as `p` is the same for a whole group.
    private boolean addConditionalSum(AggregateCall call) {
        if (!(call.function() == AggregateFunction.SUM
                && call.filter().equals(Literal.TRUE)
                && call.arguments().getFirst() instanceof Case(var conditions, var choices, Literal otherwise)
                && choices.size() == 1
                && (otherwise.value() == null
                        || (ExactNumbers.isExact(otherwise.type())
                                && ExactNumbers.valueOf(otherwise.value()).signum() == 0)))) {
            return false;
        }
        Expr value = choices.getFirst();
        AggregateCall plain = new AggregateCall(call.target(), call.function(), List.of(value));
        if (!value.readsOnly(partColumns) || value.canFail() || !fitsInParts(plain) || !ignoresPadding(plain)) {
            return false;
        }
        SplitCall split = SplitCall.of(plain, ids);
        AggregateCall partial = split.partials().getFirst();
        AggregateCall known = lowerCalls.stream()
                .filter(other -> other.withTarget(partial.target()).equals(partial))
                .findFirst()
                .orElse(null);
        if (known == null) {
            lowerCalls.add(partial);
        }
        Attribute sum = (known == null ? partial : known).target();
        Literal none = otherwise.value() == null
                ? Literal.nullOf(sum.type())
                : ExactNumbers.literal(BigDecimal.ZERO, sum.type());
        conditions.getFirst().addReferencesTo(readAbove);
        upperCalls.add(
                new AggregateCall(call.target(), call.function(), List.of(new Case(conditions, List.of(sum), none))));
        results.add(split.result());
        return true;
    }

    private boolean isComputable(Expr expr) {
        return expr.readsOnly(partColumns) && (passage == Passage.WHOLE || !expr.canFail());
    }

    /// Whether no partial sum can overflow, be it of rows that are dropped or of rows that others cancel.
    private static boolean fitsInParts(AggregateCall call) {
        if (call.function() != AggregateFunction.SUM) {
            return true;
        }
        DataType type = call.arguments().getFirst().type();
        return type instanceof DecimalType decimal ? decimal.precision() <= SAFE_SUM_PRECISION : type.isNumeric();
    }

    private boolean ignoresPadding(AggregateCall call) {
        return passage != Passage.PADDED
                || Predicates.rejectsNull(call.filter(), partColumns::contains)
                || Lists.any(call.arguments(), argument -> Predicates.becomesNull(argument, partColumns::contains));
    }
}
