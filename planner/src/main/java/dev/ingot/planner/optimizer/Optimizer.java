package dev.ingot.planner.optimizer;

import dev.ingot.planner.cost.CostBasedRules;
import dev.ingot.planner.optimizer.expression.BooleanSimplification;
import dev.ingot.planner.optimizer.expression.ConcatenateListedArrays;
import dev.ingot.planner.optimizer.expression.ConstantFolding;
import dev.ingot.planner.optimizer.expression.ExtractCommonConjuncts;
import dev.ingot.planner.optimizer.expression.LikeSimplification;
import dev.ingot.planner.optimizer.expression.NullPropagation;
import dev.ingot.planner.optimizer.expression.OptimizeIn;
import dev.ingot.planner.optimizer.expression.RewriteOrAsIn;
import dev.ingot.planner.optimizer.expression.SimplifyBinaryComparison;
import dev.ingot.planner.optimizer.expression.SimplifyCaseConversionExpressions;
import dev.ingot.planner.optimizer.expression.SimplifyCasts;
import dev.ingot.planner.optimizer.expression.SimplifyConditionals;
import dev.ingot.planner.optimizer.expression.SimplifyExtractValueOps;
import dev.ingot.planner.optimizer.expression.UnwrapCastInBinaryComparison;
import dev.ingot.planner.optimizer.lowering.ExpandGroupingSets;
import dev.ingot.planner.optimizer.lowering.LowerAggregateStates;
import dev.ingot.planner.optimizer.lowering.ReplaceExceptWithAntiJoin;
import dev.ingot.planner.optimizer.lowering.ReplaceIntersectWithSemiJoin;
import dev.ingot.planner.optimizer.lowering.RewriteAverage;
import dev.ingot.planner.optimizer.lowering.RewriteDistinctAggregates;
import dev.ingot.planner.optimizer.lowering.RewriteExceptAll;
import dev.ingot.planner.optimizer.lowering.RewriteIntersectAll;
import dev.ingot.planner.optimizer.operator.AggregateProjectMerge;
import dev.ingot.planner.optimizer.operator.ChooseListedElements;
import dev.ingot.planner.optimizer.operator.CollapseProject;
import dev.ingot.planner.optimizer.operator.ColumnPruning;
import dev.ingot.planner.optimizer.operator.CombineUnions;
import dev.ingot.planner.optimizer.operator.CountWithoutScan;
import dev.ingot.planner.optimizer.operator.EliminateCommonSubexpressions;
import dev.ingot.planner.optimizer.operator.EliminateSorts;
import dev.ingot.planner.optimizer.operator.InlineCTE;
import dev.ingot.planner.optimizer.operator.JoinPartitionAggregates;
import dev.ingot.planner.optimizer.operator.MergeWindows;
import dev.ingot.planner.optimizer.operator.PropagateEmptyRelation;
import dev.ingot.planner.optimizer.operator.ReadEntriesInPlace;
import dev.ingot.planner.optimizer.operator.RemoveLiteralFromGroupExpressions;
import dev.ingot.planner.optimizer.operator.RemoveNoopOperators;
import dev.ingot.planner.optimizer.operator.RemoveRedundantAliases;
import dev.ingot.planner.optimizer.operator.SchemaPruning;
import dev.ingot.planner.optimizer.operator.ShareAggregateCalls;
import dev.ingot.planner.optimizer.operator.SimplifyFilters;
import dev.ingot.planner.optimizer.operator.SimplifyNullChecks;
import dev.ingot.planner.optimizer.pushdown.CombineFilters;
import dev.ingot.planner.optimizer.pushdown.CombineLimits;
import dev.ingot.planner.optimizer.pushdown.EliminateOuterJoin;
import dev.ingot.planner.optimizer.pushdown.HoistSafeJoinKeys;
import dev.ingot.planner.optimizer.pushdown.InferFiltersFromConstraints;
import dev.ingot.planner.optimizer.pushdown.InferFiltersFromRanges;
import dev.ingot.planner.optimizer.pushdown.LimitExistenceInput;
import dev.ingot.planner.optimizer.pushdown.LimitPushDown;
import dev.ingot.planner.optimizer.pushdown.PushDownLeftSemiAntiJoin;
import dev.ingot.planner.optimizer.pushdown.PushExtraPredicateThroughJoin;
import dev.ingot.planner.optimizer.pushdown.PushJoinConditionIntoInputs;
import dev.ingot.planner.optimizer.pushdown.PushPredicateIntoShared;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughAggregate;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughExpand;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughGenerate;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughJoin;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughProject;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughSort;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughUnion;
import dev.ingot.planner.optimizer.pushdown.PushPredicateThroughWindow;
import dev.ingot.planner.optimizer.pushdown.PushScalarSubqueryToTable;
import dev.ingot.planner.optimizer.subquery.RewriteSubqueries;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rewrite;
import dev.ingot.planner.rule.RuleBatch;
import dev.ingot.planner.rule.RuleExecutor;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Turns an analyzed plan into an equivalent one that can be executed, and cheaply.
public final class Optimizer {
    private static final List<Rewrite> EXPRESSION_RULES = List.of(
            new ConstantFolding(),
            new NullPropagation(),
            new SimplifyExtractValueOps(),
            new ConcatenateListedArrays(),
            new BooleanSimplification(),
            new SimplifyBinaryComparison(),
            new SimplifyConditionals(),
            new SimplifyCasts(),
            new SimplifyCaseConversionExpressions(),
            new UnwrapCastInBinaryComparison(),
            new LikeSimplification(),
            new OptimizeIn(),
            new RewriteOrAsIn(),
            new ExtractCommonConjuncts());

    private static final List<Rewrite> LOWERING_RULES = List.of(
            new RewriteSubqueries(),
            new AggregateProjectMerge(),
            new RewriteAverage(),
            new LowerAggregateStates(),
            new ExpandGroupingSets(),
            new RewriteDistinctAggregates(),
            new ReplaceIntersectWithSemiJoin(),
            new ReplaceExceptWithAntiJoin(),
            new RewriteIntersectAll(),
            new RewriteExceptAll());

    private static final List<Rewrite> OPERATOR_RULES = List.of(
            new PropagateEmptyRelation(),
            new SimplifyFilters(),
            new SimplifyNullChecks(),
            new CombineFilters(),
            new EliminateOuterJoin(),
            new PushPredicateThroughProject(),
            new PushPredicateThroughJoin(),
            new PushJoinConditionIntoInputs(),
            new PushPredicateThroughAggregate(),
            new PushPredicateThroughExpand(),
            new PushPredicateThroughGenerate(),
            new PushPredicateThroughUnion(),
            new PushPredicateThroughSort(),
            new PushPredicateThroughWindow(),
            new PushDownLeftSemiAntiJoin(),
            new PushScalarSubqueryToTable(),
            new CombineLimits(),
            new LimitPushDown(),
            new LimitExistenceInput(),
            new CollapseProject(),
            new CombineUnions(),
            new MergeWindows(),
            new EliminateSorts(),
            new RemoveNoopOperators(),
            new AggregateProjectMerge(),
            new ShareAggregateCalls(),
            new RemoveLiteralFromGroupExpressions(),
            new CountWithoutScan());

    private static final RuleExecutor EXECUTOR = RuleExecutor.validating(batches());

    private Optimizer() {}

    public static Plan optimize(Plan analyzed, PlannerContext context) {
        context.settings().disabledRules().forEach(Optimizer::checkCanDisable);
        return EXECUTOR.execute(analyzed, context);
    }

    /// Every rule by name, in the order in which they first run.
    public static Map<String, Rewrite> rules() {
        return EXECUTOR.rewrites();
    }

    /// Refuses a name that is not that of an optional rule.
    public static void checkCanDisable(String rule) {
        EXECUTOR.checkCanDisable(rule);
    }

    private static List<RuleBatch> batches() {
        List<Rewrite> simplification = Lists.concat(EXPRESSION_RULES, OPERATOR_RULES);
        List<RuleBatch> batches = new ArrayList<>();
        // Folded constants cannot fail, which lets more subqueries take the simple way to a join.
        batches.add(RuleBatch.fixedPoint("Lowering", Lists.concat(EXPRESSION_RULES, LOWERING_RULES)));
        batches.add(RuleBatch.once(
                "Narrowing",
                new InlineCTE(),
                new RemoveRedundantAliases(),
                new ChooseListedElements(),
                new ReadEntriesInPlace(),
                new ColumnPruning()));
        batches.add(RuleBatch.fixedPoint("Simplification", simplification));
        batches.add(RuleBatch.once(
                "Inference",
                new SchemaPruning(),
                new PushExtraPredicateThroughJoin(),
                new InferFiltersFromConstraints(),
                new InferFiltersFromRanges(),
                new HoistSafeJoinKeys(),
                new PushPredicateIntoShared(),
                new ColumnPruning()));
        batches.add(RuleBatch.fixedPoint("Simplification after inference", simplification));
        batches.add(RuleBatch.once("Windows", new JoinPartitionAggregates()));
        batches.addAll(CostBasedRules.batches());
        batches.add(RuleBatch.once("Finish", new EliminateCommonSubexpressions(), new ColumnPruning()));
        return batches;
    }
}
