package dev.ingot.planner.parameter;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/// The parameter values with which a statement is planned.
///
/// Some are *fixed*: they enter the plan as literals, because they decide a type, a pattern or a row count. Analysis
/// finds out which by asking for their values, and is then done again with those fixed from the start.
public final class Arguments {
    private final Markers markers;
    private final List<Literal> values;
    private final Set<Integer> fixed;
    private final SequencedSet<Integer> required;
    private final PlannerSettings settings;
    private final boolean untyped;

    public Arguments(Markers markers, List<Literal> values, Set<Integer> fixed, PlannerSettings settings) {
        this(markers, values, fixed, settings, false);
    }

    private Arguments(
            Markers markers, List<Literal> values, Set<Integer> fixed, PlannerSettings settings, boolean untyped) {
        this.untyped = untyped;
        this.markers = markers;
        this.values = values;
        this.fixed = Set.copyOf(fixed);
        this.required = new LinkedHashSet<>(fixed);
        this.settings = settings;
    }

    /// Arguments for a plan that runs once.
    public static Arguments allFixed(Markers markers, List<Literal> values, PlannerSettings settings) {
        return new Arguments(markers, values, Set.copyOf(Lists.indexes(values.size())), settings);
    }

    /// Arguments for a plan that never runs, in which each parameter is a VOID that can be told from the others.
    public static Arguments untyped(Markers markers, PlannerSettings settings) {
        return new Arguments(
                markers,
                Collections.nCopies(markers.count(), Literal.nullOf(Primitive.VOID)),
                Set.of(),
                settings,
                true);
    }

    /// These arguments with the INT 1 for the value that analysis last asked for, unless that has one already. Its NULL
    /// may be why analysis failed, as in `LIMIT ?`.
    public Optional<Arguments> withStandIn() {
        if (required.isEmpty() || fixed.contains(required.getLast())) {
            return Optional.empty();
        }
        List<Literal> others = new ArrayList<>(values);
        others.set(required.getLast(), new Literal(1, Primitive.INT));
        Set<Integer> more = new HashSet<>(fixed);
        more.add(required.getLast());
        return Optional.of(new Arguments(markers, others, more, settings, untyped));
    }

    public Expr resolve(UnresolvedParameter marker) {
        int index = markers.indexOf(marker);
        return fixed.contains(index) || (value(index).value() == null && !untyped)
                ? value(index)
                : new Parameter(index, this);
    }

    public Set<Integer> fixed() {
        return fixed;
    }

    /// The fixed parameters, and those whose values analysis has asked for.
    public Set<Integer> required() {
        return Set.copyOf(required);
    }

    /// Whether a plan that was made with these arguments is right for other values.
    public boolean serves(List<Literal> others) {
        for (int index = 0; index < values.size(); index++) {
            Literal other = others.get(index);
            if (!other.type().equals(value(index).type()) || (fixed.contains(index) && !other.equals(value(index)))) {
                return false;
            }
        }
        return true;
    }

    Literal value(int index) {
        return values.get(index);
    }

    Literal require(int index) {
        required.addLast(index);
        return value(index);
    }

    /// Puts these values into expressions.
    BoundPlans binder() {
        return new BoundPlans(values, new PlannerContext(settings));
    }
}
