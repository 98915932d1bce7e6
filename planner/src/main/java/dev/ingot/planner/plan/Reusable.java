package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A plan whose rows a rewrite needs more than once.
public final class Reusable {
    private final Plan plan;
    private final Plan original;
    private final AttributeIds ids;
    private final @Nullable Integer sharedId;

    /// The rows are computed once and shared, unless they are correlated and so differ from one outer row to the next.
    public Reusable(Plan plan, AttributeIds ids) {
        this.ids = ids;
        if (Plans.outerReferences(plan).isEmpty()) {
            this.plan = PlanCopier.copy(plan, ids);
            this.sharedId = ids.nextId();
        } else if (Plans.isDeterministic(plan)) {
            this.plan = plan;
            this.sharedId = null;
        } else {
            throw QueryException.unsupported("a nondeterministic expression at this place in a correlated subquery");
        }
        this.original = sharedId == null ? plan : use(sharedId, plan.output());
    }

    /// The rows under the plan's own attributes. It may stand in one place only.
    public Plan original() {
        return original;
    }

    /// The same rows under fresh attributes, which match the original's by position.
    public Plan another() {
        return sharedId == null ? PlanCopier.copy(plan, ids) : use(sharedId, ids.copies(plan.output()));
    }

    private Plan use(int id, List<Attribute> output) {
        return new Shared(id, plan, Lists.indexes(output.size()), output);
    }
}
