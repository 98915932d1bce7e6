package dev.ingot.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.optimizer.expression.ConstantFolding;
import dev.ingot.planner.optimizer.lowering.LowerAggregateStates;
import dev.ingot.planner.optimizer.operator.ColumnPruning;
import dev.ingot.planner.optimizer.operator.EliminateCommonSubexpressions;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Generator;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.rule.RuleBatch;
import dev.ingot.planner.rule.RuleExecutor;
import dev.ingot.planner.strategy.PhysicalPlanner;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.immutable.Seq;

/// Translates a tree of Spark's physical operators.
public final class Translator {
    /// Spark has optimized the plan already. What is left follows from the values of subqueries, and from translating.
    private static final RuleExecutor RULES = RuleExecutor.validating(List.of(
            RuleBatch.fixedPoint("Lowering", new ConstantFolding(), new LowerAggregateStates()),
            RuleBatch.once("Finish", new EliminateCommonSubexpressions(), new ColumnPruning())));

    private final PlannerContext context =
            new PlannerContext(PlannerSettings.DEFAULT.toBuilder().threads(1).build());
    private final Function<SparkPlan, Optional<TableSource>> inputs;
    private final Optional<String> legacySetting;

    private Translator(Function<SparkPlan, Optional<TableSource>> inputs, Optional<String> legacySetting) {
        this.inputs = inputs;
        this.legacySetting = legacySetting;
    }

    /// Why Ingot cannot run this one operator under these settings, if it cannot.
    @SuppressWarnings("ReferenceEquality") // every other node is an input
    public static Optional<String> refusal(SparkPlan operator, SQLConf settings) {
        Translator translator = new Translator(
                node -> node == operator ? Optional.empty() : Optional.of(noRows(node)),
                LegacySettings.changed(settings));
        try {
            translator.relation(operator);
            return Optional.empty();
        } catch (QueryException refused) {
            return Optional.of(refused.reason());
        }
    }

    /// Whether some row could make a filter or a projection raise an error.
    public static boolean canFail(SparkPlan operator) {
        Translator translator = new Translator(node -> Optional.of(noRows(node)), Optional.empty());
        try {
            return Lists.any(
                    translator.scope(operator.children().head()).translateAll(operator.expressions()), Expr::canFail);
        } catch (QueryException _) {
            // It stays with Spark, whose functions may all fail.
            return true;
        }
    }

    /// The plan for operators of which none was refused.
    ///
    /// @param inputs gives the rows of the nodes at which the tree ends, and nothing for the others
    public static PhysicalPlan plan(SparkPlan operators, Function<SparkPlan, Optional<TableSource>> inputs) {
        Translator translator = new Translator(inputs, Optional.empty());
        PlannerContext context = translator.context;
        Relation result = translator.relation(operators);
        Plan plan =
                new Project(result.plan(), Assignment.zip(context.ids().copies(result.columns()), result.columns()));
        return PhysicalPlanner.plan(RULES.execute(plan, context), context);
    }

    private static TableSource noRows(SparkPlan input) {
        return new ValuesSource(
                Lists.map(
                        asJava(input.output()), column -> new Column(column.name(), Constants.type(column.dataType()))),
                List.of());
    }

    AttributeIds ids() {
        return context.ids();
    }

    Relation relation(SparkPlan node) {
        Optional<TableSource> input = inputs.apply(node);
        if (input.isPresent()) {
            List<Attribute> columns =
                    Lists.map(input.get().columns(), column -> ids().fresh(column.name(), column.type()));
            return new Relation(new Scan(node.nodeName(), input.get(), Lists.indexes(columns.size()), columns));
        }
        return switch (node) {
            case FilterExec filter -> {
                Scope scope = scope(filter.child());
                yield scope.rows().under(new Filter(scope.plan(), scope.translate(filter.condition())));
            }
            case ProjectExec project -> {
                Scope scope = scope(project.child());
                yield Relation.of(scope.plan(), scope.translateAll(project.projectList()), ids());
            }
            case SortExec sort -> {
                Scope scope = scope(sort.child());
                yield scope.rows().under(new Sort(scope.plan(), scope.orders(sort.sortOrder())));
            }
            case LocalLimitExec limit -> limit(limit.child(), limit.limit(), 0);
            case GlobalLimitExec limit -> limit(limit.child(), limit.limit(), limit.offset());
            case ExpandExec expand -> expand(expand);
            case GenerateExec generate -> generate(generate);
            case BaseAggregateExec aggregate -> Aggregates.translate(aggregate, this);
            case BaseJoinExec join -> Joins.translate(join, this);
            case WindowExec window -> Windows.translate(window, this);
            case WindowGroupLimitExec limit -> Windows.translate(limit, this);
            default -> throw QueryException.unsupported("this operator");
        };
    }

    /// Translates an operator's input, for its expressions to read.
    Scope scope(SparkPlan input) {
        return scope(input.output(), relation(input));
    }

    /// A scope in which Spark's `names` stand for the columns of `rows`.
    Scope scope(Seq<? extends NamedExpression> names, Relation rows) {
        return new Scope(rows, ids(), legacySetting).naming(asJava(names), rows.columns());
    }

    /// Spark's `end` counts the rows that are skipped too, and is negative if there is none.
    private Relation limit(SparkPlan child, int end, int offset) {
        Relation input = relation(child);
        return input.under(new Limit(input.plan(), end < 0 ? Long.MAX_VALUE : Math.max(0, end - offset), offset));
    }

    private Relation expand(ExpandExec expand) {
        Scope scope = scope(expand.child());
        List<Attribute> output = Lists.map(asJava(expand.output()), this::fresh);
        List<List<Expr>> projections = Lists.map(asJava(expand.projections()), scope::translateAll);
        projections.forEach(values -> Lists.zip(values, output, (value, column) -> Scope.typed(value, column.type())));
        return new Relation(new Expand(scope.plan(), projections, output));
    }

    private Relation generate(GenerateExec generate) {
        if (!(generate.generator() instanceof ExplodeBase explode)) {
            throw QueryException.unsupported("the generator " + ((Expression) generate.generator()).prettyName());
        }
        Scope scope = scope(generate.child());
        List<Attribute> generated = Lists.map(asJava(generate.generatorOutput()), this::fresh);
        Generator generator = new Generator(
                scope.translate(explode.child()),
                generate.outer(),
                explode.position() ? generated.getFirst() : ids().fresh("position", Primitive.INT),
                generated.subList(explode.position() ? 1 : 0, generated.size()));
        return Relation.of(
                new Generate(scope.plan(), generator),
                Lists.concat(scope.translateAll(generate.requiredChildOutput()), generated),
                ids());
    }

    private Attribute fresh(org.apache.spark.sql.catalyst.expressions.Attribute column) {
        return ids().fresh(column.name(), Constants.type(column.dataType()));
    }
}
