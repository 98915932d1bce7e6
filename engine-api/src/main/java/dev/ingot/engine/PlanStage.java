package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.print.PlanPrinter;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.strategy.PhysicalPlanPrinter;
import dev.ingot.runtime.error.QueryException;

/// The forms that a query takes on its way to being run.
public enum PlanStage {
    PARSED("Parsed Logical Plan"),
    ANALYZED("Analyzed Logical Plan"),
    OPTIMIZED("Optimized Logical Plan"),
    PHYSICAL("Physical Plan");

    private final String title;

    PlanStage(String title) {
        this.title = title;
    }

    /// Plans the query of a statement as far as this stage, and prints it.
    public String print(Run run, Statement statement) {
        StatementCatalog catalog = run.openCatalog();
        return print(run.plan(
                switch (statement) {
                    case Statement.Query query -> query.plan();
                    case Statement.Explain explain -> explain.query();
                    case Statement.CreateTableAs create -> create.query();
                    case Statement.CreateView create -> create.query();
                    case Statement.Insert insert -> insert.query();
                    default -> throw QueryException.unsupported("showing the plan of a command without a query");
                },
                catalog));
    }

    String print(QueryPlans plans) {
        return switch (this) {
            case PARSED -> PlanPrinter.print(plans.parsed());
            case ANALYZED -> PlanPrinter.print(plans.analyzed());
            case OPTIMIZED -> PlanPrinter.print(plans.optimized());
            case PHYSICAL -> PhysicalPlanPrinter.print(plans.physical());
        };
    }

    String title() {
        return title;
    }
}
