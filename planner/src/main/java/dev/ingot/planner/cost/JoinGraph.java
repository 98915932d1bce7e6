package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The inputs of a [JoinRegion] and what connects them. A set of inputs is the bits of a `long`.
///
/// Inputs are numbered by size, so that nothing depends on the order in which the query named them.
final class JoinGraph {
    /// A way to compute the join of a set of inputs, with every condition on them applied.
    record Candidate(long inputs, Plan plan, Outline outline) {}

    /// Columns that equalities make equal, at most one of each input and ordered as the inputs are.
    private record EqualColumns(long inputs, List<Attribute> columns) {
        /// The member that stands for all of those in `set`.
        Attribute firstIn(long set) {
            return columns.get(Long.bitCount(inputs & (Long.lowestOneBit(inputs & set) - 1)));
        }
    }

    private record Condition(Expr predicate, long needs) {}

    private final CostModel model;
    private final List<JoinRegion.Input> inputs;
    private final Map<Attribute, Long> inputOf = new HashMap<>();
    private final List<EqualColumns> equalities = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final long[] neighbours;
    /// For an attached input, the inputs that its join needs.
    private final long[] needs;

    private long attached;

    JoinGraph(JoinRegion region, CostModel model) {
        this.model = model;
        inputs = new ArrayList<>(region.inputs());
        inputs.sort(Comparator.<JoinRegion.Input>comparingDouble(
                        input -> model.outline(input.plan()).rows())
                .thenComparingDouble(input -> model.cost(input.plan())));
        neighbours = new long[inputs.size()];
        needs = new long[inputs.size()];
        for (int i = 0; i < inputs.size(); i++) {
            addColumns(inputs.get(i), 1L << i);
        }
        region.conditions().forEach(this::addCondition);
        equalities.sort(Comparator.comparingLong(EqualColumns::inputs));
        equalities.forEach(equal -> connect(equal.inputs(), equal.inputs()));
        for (int i = 0; i < inputs.size(); i++) {
            addAttachment(i);
        }
        connectComponents();
    }

    int size() {
        return inputs.size();
    }

    long all() {
        return (1L << size()) - 1;
    }

    Candidate input(int index) {
        Plan plan = inputs.get(index).plan();
        return new Candidate(1L << index, plan, model.outline(plan));
    }

    /// The inputs outside `set` that something connects to it.
    long neighbours(long set) {
        long found = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            found |= neighbours[Long.numberOfTrailingZeros(rest)];
        }
        return found & ~set;
    }

    /// The join of two disjoint sets, or `best` if that is cheaper or they cannot be joined.
    @Nullable
    Candidate join(Candidate first, Candidate second, @Nullable Candidate best) {
        boolean swap = awaitsAttachment(first) || (!awaitsAttachment(second) && first.inputs() < second.inputs());
        Candidate left = swap ? second : first;
        Candidate right = swap ? first : second;
        int index = Long.numberOfTrailingZeros(right.inputs());
        JoinRegion.Attachment attachment =
                awaitsAttachment(right) ? inputs.get(index).attachment() : null;
        if (attachment == null) {
            return innerJoin(left, right, best);
        }
        return awaitsAttachment(left) || (needs[index] & ~left.inputs()) != 0
                ? best
                : attach(left, right, attachment, best);
    }

    private Candidate innerJoin(Candidate left, Candidate right, @Nullable Candidate best) {
        List<JoinShape.Key> keys = new ArrayList<>(2);
        for (EqualColumns equal : equalities) {
            if ((equal.inputs() & left.inputs()) != 0 && (equal.inputs() & right.inputs()) != 0) {
                keys.add(new JoinShape.Key(equal.firstIn(left.inputs()), equal.firstIn(right.inputs()), false));
            }
        }
        List<Expr> others = conditionsBetween(left.inputs(), right.inputs());
        JoinShape shape = others.isEmpty()
                ? JoinShape.inner(keys, Literal.TRUE)
                : JoinShape.inner(conjuncts(keys, others), column -> (inputsOf(column) & right.inputs()) != 0);
        JoinOutline outline = model.join(
                shape,
                left.outline(),
                right.outline(),
                best == null ? null : best.outline().estimate());
        if (best != null && best.outline().cost() <= outline.cost()) {
            return best;
        }
        Expr condition = Predicates.and(conjuncts(keys, others));
        Plan plan = outline.buildsLeft()
                ? new Join(right.plan(), left.plan(), JoinType.INNER, condition)
                : new Join(left.plan(), right.plan(), JoinType.INNER, condition);
        return new Candidate(left.inputs() | right.inputs(), plan, outline);
    }

    private Candidate attach(Candidate left, Candidate right, JoinRegion.Attachment how, @Nullable Candidate best) {
        List<Expr> after = conditionsBetween(left.inputs(), right.inputs());
        Estimate known =
                best == null || !after.isEmpty() ? null : best.outline().estimate();
        Outline outline = model.join(how.shape(), left.outline(), right.outline(), known);
        Plan plan = Plans.filter(how.join().withChildren(List.of(left.plan(), right.plan())), after);
        if (!after.isEmpty()) {
            outline = StepOutlines.of(plan, List.of(outline));
        }
        return best != null && best.outline().cost() <= outline.cost()
                ? best
                : new Candidate(left.inputs() | right.inputs(), plan, outline);
    }

    private static List<Expr> conjuncts(List<JoinShape.Key> keys, List<Expr> others) {
        return Lists.concat(Lists.map(keys, JoinShape.Key::condition), others);
    }

    private boolean awaitsAttachment(Candidate candidate) {
        return Long.bitCount(candidate.inputs()) == 1 && (candidate.inputs() & attached) != 0;
    }

    /// Each condition is tested at the first join that has all it needs.
    private List<Expr> conditionsBetween(long left, long right) {
        List<Expr> found = new ArrayList<>(0);
        for (Condition condition : conditions) {
            if ((condition.needs() & ~(left | right)) == 0
                    && !isTestedIn(condition, left)
                    && !isTestedIn(condition, right)) {
                found.add(condition.predicate());
            }
        }
        return found;
    }

    private static boolean isTestedIn(Condition condition, long set) {
        return (condition.needs() & ~set) == 0 && Long.bitCount(set) > 1;
    }

    private void addColumns(JoinRegion.Input input, long bit) {
        input.plan().output().forEach(column -> inputOf.put(column, bit));
        if (input.attachment() != null) {
            attached |= bit;
            if (input.attachment().shape().mark() != null) {
                inputOf.put(input.attachment().shape().mark(), bit);
            }
        }
    }

    private void addCondition(JoinRegion.Condition condition) {
        Expr predicate = condition.predicate();
        long read = inputsOf(predicate);
        boolean merged = predicate instanceof Comparison(CompareOp op, Attribute left, Attribute right)
                && op == CompareOp.EQUAL
                && (read & attached) == 0
                && equate(left, right);
        if (!merged) {
            conditions.add(new Condition(predicate, read | inputsOf(condition.guards())));
            connect(read, read);
        }
    }

    /// False if it would equate two columns of one input, which is left to a condition of its own.
    private boolean equate(Attribute left, Attribute right) {
        EqualColumns first = equalTo(left);
        EqualColumns second = equalTo(right);
        if ((first.inputs() & second.inputs()) != 0) {
            return first.columns().contains(right) && !left.equals(right);
        }
        List<Attribute> columns = new ArrayList<>(Lists.concat(first.columns(), second.columns()));
        columns.sort(Comparator.comparingLong(this::inputsOf));
        equalities.removeIf(
                equal -> equal.columns().contains(left) || equal.columns().contains(right));
        equalities.add(new EqualColumns(first.inputs() | second.inputs(), columns));
        return true;
    }

    private EqualColumns equalTo(Attribute column) {
        for (EqualColumns equal : equalities) {
            if (equal.columns().contains(column)) {
                return equal;
            }
        }
        return new EqualColumns(inputsOf(column), List.of(column));
    }

    private void addAttachment(int index) {
        JoinRegion.Attachment attachment = inputs.get(index).attachment();
        if (attachment != null) {
            long bit = 1L << index;
            needs[index] = (inputsOf(attachment.join().condition()) | inputsOf(attachment.guards())) & ~bit;
            connect(bit, needs[index] == 0 ? all() & ~attached : needs[index]);
        }
    }

    /// Parts that no condition connects need a Cartesian product, which their smallest inputs are made to allow.
    private void connectComponents() {
        long reached = Long.lowestOneBit(all() & ~attached);
        long first = reached;
        while (reached != all()) {
            long next = neighbours(reached);
            if (next == 0) {
                connect(first, Long.lowestOneBit(~reached & ~attached));
            }
            reached |= next;
        }
    }

    private void connect(long some, long others) {
        for (int i = 0; i < neighbours.length; i++) {
            neighbours[i] |= ((some >>> i & 1) != 0 ? others : 0) | ((others >>> i & 1) != 0 ? some : 0);
        }
    }

    private long inputsOf(Expr expr) {
        long read = expr instanceof Attribute column ? inputOf.getOrDefault(column, 0L) : 0;
        for (Expr operand : expr.children()) {
            read |= inputsOf(operand);
        }
        return read;
    }

    @SuppressWarnings("ReferenceEquality") // comparing whole plans would be slow
    private long inputsOf(List<JoinRegion.Input> chosen) {
        long set = 0;
        for (JoinRegion.Input input : chosen) {
            for (int i = 0; i < inputs.size(); i++) {
                set |= inputs.get(i) == input ? 1L << i : 0;
            }
        }
        return set;
    }
}
