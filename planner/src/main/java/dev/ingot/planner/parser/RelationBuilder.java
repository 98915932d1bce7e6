package dev.ingot.planner.parser;

import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parser.SparkSqlParser.DerivedTableContext;
import dev.ingot.planner.parser.SparkSqlParser.FileRelationContext;
import dev.ingot.planner.parser.SparkSqlParser.InlineTableContext;
import dev.ingot.planner.parser.SparkSqlParser.JoinContext;
import dev.ingot.planner.parser.SparkSqlParser.JoinTypeContext;
import dev.ingot.planner.parser.SparkSqlParser.LateralViewContext;
import dev.ingot.planner.parser.SparkSqlParser.NamedRelationContext;
import dev.ingot.planner.parser.SparkSqlParser.NestedJoinContext;
import dev.ingot.planner.parser.SparkSqlParser.PivotContext;
import dev.ingot.planner.parser.SparkSqlParser.QualifiedNameContext;
import dev.ingot.planner.parser.SparkSqlParser.RelationContext;
import dev.ingot.planner.parser.SparkSqlParser.TableAliasContext;
import dev.ingot.planner.parser.SparkSqlParser.TableFunctionContext;
import dev.ingot.planner.parser.SparkSqlParser.UnpivotContext;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedFiles;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedInlineTable;
import dev.ingot.planner.unresolved.UnresolvedJoin;
import dev.ingot.planner.unresolved.UnresolvedLateralJoin;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.planner.unresolved.UnresolvedTableFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds what a FROM clause reads.
final class RelationBuilder extends SparkSqlBaseVisitor<Plan> {
    private static final SqlState INCOMPATIBLE_JOIN_TYPES = new SqlState("42613");
    private static final UnresolvedJoin.Criteria EVERY_PAIR = new UnresolvedJoin.On(Literal.TRUE);

    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;
    private final Nesting nesting;

    RelationBuilder(QueryBuilder queries, ExpressionBuilder expressions, Nesting nesting) {
        this.queries = queries;
        this.expressions = expressions;
        this.nesting = nesting;
    }

    static Plan named(QualifiedNameContext node) {
        return new UnresolvedRelation(Syntax.parts(node), Syntax.span(node));
    }

    /// As in Spark, a comma binds as tightly as JOIN: `a, b JOIN c` joins `c` to both.
    Plan from(List<RelationContext> relations) {
        Plan plan = null;
        int levels = 0;
        for (RelationContext relation : relations) {
            nesting.enter(relation.start);
            Plan first = visit(relation.relationPrimary());
            plan = plan == null
                    ? first
                    : lateralIf(
                            relation.LATERAL() != null,
                            new UnresolvedJoin(plan, first, JoinType.INNER, EVERY_PAIR, Syntax.span(relation)));
            levels++;
            for (int index = relation.LATERAL() == null ? 1 : 2; index < relation.getChildCount(); index++) {
                ParserRuleContext extension = (ParserRuleContext) relation.getChild(index);
                nesting.enter(extension.start);
                plan = extend(plan, extension);
                levels++;
            }
        }
        nesting.leave(levels);
        return Objects.requireNonNull(plan);
    }

    private Plan extend(Plan plan, ParserRuleContext extension) {
        return switch (extension) {
            case JoinContext join ->
                lateralIf(
                        join.LATERAL() != null,
                        new UnresolvedJoin(
                                plan,
                                visit(join.relationPrimary()),
                                type(join.joinType()),
                                criteria(join),
                                Syntax.span(join)));
            case PivotContext pivot -> aliased(new PivotBuilder(expressions).pivot(plan, pivot), pivot.tableAlias());
            default -> {
                UnpivotContext unpivot = (UnpivotContext) extension;
                yield aliased(new PivotBuilder(expressions).unpivot(plan, unpivot), unpivot.tableAlias());
            }
        };
    }

    private static Plan lateralIf(boolean lateral, UnresolvedJoin join) {
        if (!lateral) {
            return join;
        }
        if (join.criteria() instanceof UnresolvedJoin.Using) {
            throw QueryException.unsupported("a LATERAL join with USING").at(join.span());
        }
        if (join.criteria() instanceof UnresolvedJoin.Natural
                || (join.type() != JoinType.INNER && join.type() != JoinType.LEFT_OUTER)) {
            throw new QueryException(
                            INCOMPATIBLE_JOIN_TYPES, "a LATERAL join must be INNER, CROSS or LEFT, and not NATURAL")
                    .at(join.span());
        }
        return UnresolvedLateralView.standingFor(join).orElseGet(() -> new UnresolvedLateralJoin(join));
    }

    Plan lateralView(Plan input, LateralViewContext node) {
        UnresolvedFunction call = new UnresolvedFunction(
                Syntax.lowerCaseName(node.function), expressions.all(node.expression()), Syntax.span(node));
        return new UnresolvedLateralView(
                input,
                call,
                node.OUTER() != null,
                node.table == null ? null : Syntax.name(node.table),
                Lists.map(node.columns, Syntax::name));
    }

    private static JoinType type(JoinTypeContext node) {
        return switch (node.getChildCount() == 0 ? SparkSqlLexer.INNER : node.start.getType()) {
            case SparkSqlLexer.INNER, SparkSqlLexer.CROSS -> JoinType.INNER;
            case SparkSqlLexer.RIGHT -> JoinType.RIGHT_OUTER;
            case SparkSqlLexer.FULL -> JoinType.FULL_OUTER;
            default ->
                node.SEMI() != null
                        ? JoinType.LEFT_SEMI
                        : node.ANTI() != null ? JoinType.LEFT_ANTI : JoinType.LEFT_OUTER;
        };
    }

    private UnresolvedJoin.Criteria criteria(JoinContext node) {
        if (node.NATURAL() == null) {
            if (node.USING() != null) {
                return new UnresolvedJoin.Using(Syntax.names(node.nameList()));
            }
            return node.ON() == null ? EVERY_PAIR : new UnresolvedJoin.On(expressions.visit(node.expression()));
        }
        if (node.ON() != null || node.USING() != null) {
            throw Syntax.error("a NATURAL join takes neither ON nor USING", Syntax.span(node));
        }
        if (node.joinType().CROSS() != null) {
            throw new QueryException(INCOMPATIBLE_JOIN_TYPES, "a join cannot be both NATURAL and CROSS")
                    .at(Syntax.span(node));
        }
        return new UnresolvedJoin.Natural();
    }

    @Override
    public Plan visitNamedRelation(NamedRelationContext node) {
        return aliased(sampled(named(node.qualifiedName()), node.sample()), node.tableAlias());
    }

    @Override
    public Plan visitFileRelation(FileRelationContext node) {
        return aliased(
                sampled(files(node.start, FileOptionBuilder.read(node.optionList())), node.sample()),
                node.tableAlias());
    }

    static Plan files(Token path, Map<String, String> options) {
        return new UnresolvedFiles(
                new FileLocation(StringLiterals.read(path), Optional.empty(), options), Syntax.span(path));
    }

    private Plan sampled(Plan relation, SparkSqlParser.@Nullable SampleContext sample) {
        return new Samples(expressions).of(relation, sample);
    }

    @Override
    public Plan visitTableFunction(TableFunctionContext node) {
        Plan call = new UnresolvedTableFunction(
                Syntax.lowerCaseName(node.name()), expressions.all(node.expression()), Syntax.span(node));
        return aliased(call, node.tableAlias());
    }

    @Override
    public Plan visitDerivedTable(DerivedTableContext node) {
        return aliased(sampled(queries.query(node.query()), node.sample()), node.tableAlias());
    }

    @Override
    public Plan visitNestedJoin(NestedJoinContext node) {
        return aliased(sampled(from(List.of(node.relation())), node.sample()), node.tableAlias());
    }

    @Override
    public Plan visitInlineTable(InlineTableContext node) {
        List<List<Expr>> rows = Lists.map(
                expressions.all(node.expression()),
                row -> row instanceof UnresolvedFunction call && call.name().equals("struct")
                        ? call.arguments()
                        : ExpressionBuilder.fields(row));
        return aliased(new UnresolvedInlineTable(rows, Syntax.span(node)), node.tableAlias());
    }

    private static Plan aliased(Plan relation, @Nullable TableAliasContext alias) {
        if (alias == null) {
            return relation;
        }
        String name = Syntax.name(alias.AS() == null ? alias.bareAlias() : alias.anyName());
        return new SubqueryAlias(relation, name, Syntax.names(alias.nameList()), Syntax.span(alias));
    }
}
