package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;

/// Hands out the ids of one query's attributes and shared subplans.

public final class AttributeIds {
    private int next;

    public Attribute fresh(String name, DataType type) {
        return new Attribute(nextId(), name, type);
    }

    public int nextId() {
        return next++;
    }
}
