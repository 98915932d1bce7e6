package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// Hands out the ids of one query's attributes and shared subplans.
public final class AttributeIds {
    private int next;

    /// Ids that no query's attributes have, for copies of plans that are made only to be compared.
    public static AttributeIds apartFromAnyQuery() {
        AttributeIds ids = new AttributeIds();
        ids.next = Integer.MIN_VALUE;
        return ids;
    }

    /// Ids that go on from these, and leave them as they are.
    public AttributeIds continued() {
        AttributeIds ids = new AttributeIds();
        ids.next = next;
        return ids;
    }

    public Attribute fresh(String name, DataType type) {
        return new Attribute(nextId(), name, type);
    }

    public int nextId() {
        return next++;
    }

    /// A column to hold `value`, named after it if it has a name.
    public Attribute freshFor(Expr value) {
        return fresh(nameFor(value), value.type());
    }

    public List<Attribute> copies(List<Attribute> attributes) {
        return Lists.map(attributes, this::freshFor);
    }

    public static String nameFor(Expr value) {
        return value instanceof Attribute attribute ? attribute.name() : "expr";
    }
}
