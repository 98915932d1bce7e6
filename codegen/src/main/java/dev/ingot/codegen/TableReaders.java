package dev.ingot.codegen;

import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.plan.WorkingTable;
import java.util.HashMap;
import java.util.Map;

/// Tells which parts of a recursion's step depend on its working table.
final class TableReaders {
    private final WorkingTable table;
    private final Map<Integer, Boolean> definitions = new HashMap<>();

    TableReaders(WorkingTable table) {
        this.table = table;
    }

    boolean include(PhysicalPlan plan) {
        return plan.exists(
                node -> (node instanceof PhysicalScan scan && scan.source().equals(table))
                        || (node instanceof SharedScan use && includeDefinition(use)));
    }

    private boolean includeDefinition(SharedScan use) {
        Boolean reads = definitions.get(use.id());
        if (reads == null) {
            reads = include(use.definition());
            definitions.put(use.id(), reads);
        }
        return reads;
    }
}
