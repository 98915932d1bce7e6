package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.parser.SparkSqlParser.ArgumentContext;
import dev.ingot.planner.parser.SparkSqlParser.BinaryContext;
import dev.ingot.planner.parser.SparkSqlParser.CaseWhenContext;
import dev.ingot.planner.parser.SparkSqlParser.CastContext;
import dev.ingot.planner.parser.SparkSqlParser.ColumnContext;
import dev.ingot.planner.parser.SparkSqlParser.ConjunctionContext;
import dev.ingot.planner.parser.SparkSqlParser.ExistsContext;
import dev.ingot.planner.parser.SparkSqlParser.ExpressionContext;
import dev.ingot.planner.parser.SparkSqlParser.ExtractContext;
import dev.ingot.planner.parser.SparkSqlParser.FieldContext;
import dev.ingot.planner.parser.SparkSqlParser.FunctionCallContext;
import dev.ingot.planner.parser.SparkSqlParser.LambdaContext;
import dev.ingot.planner.parser.SparkSqlParser.MarkerContext;
import dev.ingot.planner.parser.SparkSqlParser.NamedValueContext;
import dev.ingot.planner.parser.SparkSqlParser.NegationContext;
import dev.ingot.planner.parser.SparkSqlParser.OperandContext;
import dev.ingot.planner.parser.SparkSqlParser.ParameterContext;
import dev.ingot.planner.parser.SparkSqlParser.ParenthesizedContext;
import dev.ingot.planner.parser.SparkSqlParser.PositionContext;
import dev.ingot.planner.parser.SparkSqlParser.PostfixCastContext;
import dev.ingot.planner.parser.SparkSqlParser.QualifiedNameContext;
import dev.ingot.planner.parser.SparkSqlParser.ScalarSubqueryContext;
import dev.ingot.planner.parser.SparkSqlParser.ShiftContext;
import dev.ingot.planner.parser.SparkSqlParser.StarContext;
import dev.ingot.planner.parser.SparkSqlParser.StructContext;
import dev.ingot.planner.parser.SparkSqlParser.SubscriptContext;
import dev.ingot.planner.parser.SparkSqlParser.TrimContext;
import dev.ingot.planner.parser.SparkSqlParser.UnaryContext;
import dev.ingot.planner.parser.SparkSqlParser.ValueContext;
import dev.ingot.planner.parser.SparkSqlParser.WhenClauseContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds unresolved expressions.
final class ExpressionBuilder extends LiteralBuilder {
    private final QueryBuilder queries;
    private final Nesting nesting;

    ExpressionBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        this.nesting = nesting;
    }

    List<Expr> all(List<? extends ParserRuleContext> nodes) {
        return Lists.map(nodes, this::visit);
    }

    @Nullable
    Expr optional(@Nullable ParserRuleContext node) {
        return node == null ? null : visit(node);
    }

    /// The values in `(a, b)`, or else the one value.
    static List<Expr> fields(Expr row) {
        return row instanceof UnresolvedOperator(Operator operator, List<Expr> fields, var _)
                        && operator == Operator.ROW
                ? fields
                : List.of(row);
    }

    @Override
    public Expr visitExpression(ExpressionContext node) {
        return node.getChildCount() == 1 ? visit(node.getChild(0)) : chain(Operator.OR, node.conjunction(), node);
    }

    @Override
    public Expr visitConjunction(ConjunctionContext node) {
        return node.getChildCount() == 1 ? visit(node.getChild(0)) : chain(Operator.AND, node.negation(), node);
    }

    @Override
    public Expr visitNegation(NegationContext node) {
        if (node.negation() != null) {
            return operator(Operator.NOT, node, visit(node.negation()));
        }
        Expr value = visit(node.value());
        return node.predicate() == null
                ? value
                : new PredicateBuilder(this, queries, value, Syntax.span(node)).visit(node.predicate());
    }

    @Override
    public Expr visitOperand(OperandContext node) {
        return visit(node.getChild(0));
    }

    @Override
    public Expr visitUnary(UnaryContext node) {
        Operator operator = switch (node.operator.getText()) {
            case "-" -> Operator.NEGATE;
            case "+" -> Operator.UNARY_PLUS;
            default -> Operator.BIT_NOT;
        };
        return operator(operator, node, nested(node.value()));
    }

    @Override
    public Expr visitBinary(BinaryContext node) {
        String symbol = node.operator.getText();
        List<Expr> operands = List.of(nested(node.value(0)), nested(node.value(1)));
        return symbol.equals("||")
                ? new UnresolvedFunction("concat", operands, Syntax.span(node))
                : new UnresolvedOperator(binaryOperator(symbol), operands, Syntax.span(node));
    }

    /// `>>` is two tokens, so that it can also close two types.
    @Override
    public Expr visitShift(ShiftContext node) {
        int tokens = node.getChildCount() - 2;
        if (((TerminalNode) node.getChild(tokens)).getSymbol().getStartIndex()
                != node.operator.getStartIndex() + tokens - 1) {
            throw Syntax.error("a shift is written without spaces", Syntax.span(node.operator));
        }
        Operator shift = List.of(Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT, Operator.SHIFT_RIGHT_UNSIGNED)
                .get(tokens - 1);
        return operator(shift, node, nested(node.value(0)), nested(node.value(1)));
    }

    @Override
    public Expr visitSubscript(SubscriptContext node) {
        return new NestedSyntax.Subscript(nested(node.value()), visit(node.expression()), Syntax.span(node));
    }

    @Override
    public Expr visitField(FieldContext node) {
        return new NestedSyntax.Field(nested(node.value()), Syntax.name(node.anyName()), Syntax.span(node));
    }

    @Override
    public Expr visitStruct(StructContext node) {
        return new UnresolvedFunction(
                "struct", Lists.map(node.structField(), field -> visit(field.getChild(0))), Syntax.span(node));
    }

    @Override
    public Expr visitNamedValue(NamedValueContext node) {
        Expr value = visit(node.expression());
        return node.AS() == null
                ? value
                : new NestedSyntax.Named(value, Syntax.name(node.anyName()), Syntax.span(node));
    }

    @Override
    public Expr visitLambda(LambdaContext node) {
        return new NestedSyntax.Lambda(
                Lists.map(node.name(), Syntax::name), visit(node.expression()), Syntax.span(node));
    }

    private static Operator binaryOperator(String symbol) {
        return switch (symbol) {
            case "+" -> Operator.ADD;
            case "-" -> Operator.SUBTRACT;
            case "*" -> Operator.MULTIPLY;
            case "/" -> Operator.DIVIDE;
            case "%" -> Operator.REMAINDER;
            case "&" -> Operator.BIT_AND;
            case "|" -> Operator.BIT_OR;
            case "^" -> Operator.BIT_XOR;

            case "=", "==" -> Operator.EQUAL;
            case "<>", "!=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.LESS_OR_EQUAL;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.GREATER_OR_EQUAL;
            case "<=>" -> Operator.NULL_SAFE_EQUAL;
            default -> Operator.INTEGRAL_DIVIDE;
        };
    }

    @Override
    public Expr visitPostfixCast(PostfixCastContext node) {
        return new UnresolvedCast(nested(node.value()), TypeNames.read(node.type()), false, Syntax.span(node));
    }

    @Override
    public Expr visitCast(CastContext node) {
        return new UnresolvedCast(
                visit(node.expression()), TypeNames.read(node.type()), node.TRY_CAST() != null, Syntax.span(node));
    }

    @Override
    public Expr visitCaseWhen(CaseWhenContext node) {
        Expr subject = optional(node.subject);
        List<Expr> operands = new ArrayList<>();
        for (WhenClauseContext clause : node.whenClause()) {
            Expr test = visit(clause.expression(0));
            operands.add(subject == null ? test : operator(Operator.EQUAL, clause.expression(0), subject, test));
            operands.add(visit(clause.expression(1)));
        }
        if (node.otherwise != null) {
            operands.add(visit(node.otherwise));
        }
        return new UnresolvedOperator(Operator.CASE, operands, Syntax.span(node));
    }

    @Override
    public Expr visitExists(ExistsContext node) {
        return queries.subquery(Subquery.Kind.EXISTS, List.of(), node.query(), Syntax.span(node));
    }

    @Override
    public Expr visitScalarSubquery(ScalarSubqueryContext node) {
        return queries.subquery(Subquery.Kind.SCALAR, List.of(), node.query(), Syntax.span(node));
    }

    @Override
    public Expr visitParenthesized(ParenthesizedContext node) {
        List<NamedValueContext> fields = node.namedValue();
        if (fields.size() == 1 && fields.getFirst().AS() != null) {
            throw Syntax.error(
                    "a value in parentheses takes no name",
                    Syntax.span(fields.getFirst().AS().getSymbol()));
        }
        return fields.size() == 1 ? visit(fields.getFirst().expression()) : chain(Operator.ROW, fields, node);
    }

    @Override
    public Expr visitExtract(ExtractContext node) {
        String field = node.name() == null ? StringLiterals.read(node.STRING().getSymbol()) : Syntax.name(node.name());
        return new UnresolvedFunction("extract", List.of(string(field), visit(node.value())), Syntax.span(node));
    }

    @Override
    public Expr visitPosition(PositionContext node) {
        return new UnresolvedFunction("locate", all(node.value()), Syntax.span(node));
    }

    @Override
    public Expr visitTrim(TrimContext node) {
        String name = node.LEADING() != null ? "ltrim" : node.TRAILING() != null ? "rtrim" : "trim";
        return new UnresolvedFunction(name, all(node.value()), Syntax.span(node));
    }

    @Override
    public Expr visitFunctionCall(FunctionCallContext node) {
        String name = Syntax.lowerCaseName(node.name());
        List<Expr> arguments = all(node.argument());
        if (node.PLACING() != null) {
            if (!name.equals("overlay")) {
                throw Syntax.error(
                        "only OVERLAY takes PLACING", Syntax.span(node.PLACING().getSymbol()));
            }
            arguments = Lists.concat(arguments, all(node.value()));
        } else if (node.FROM() != null) {
            if (!name.equals("substring") && !name.equals("substr")) {
                throw Syntax.error(
                        "only SUBSTRING takes FROM and FOR",
                        Syntax.span(node.FROM().getSymbol()));
            }
            name = "substring";
            arguments = Lists.concat(arguments, all(node.value()));
        }
        boolean distinct = QueryBuilder.isDistinct(node.quantifier());
        if (name.equals("count")
                && !distinct
                && arguments.size() == 1
                && node.argument(0).star() != null
                && node.argument(0).star().getChildCount() == 1) {
            arguments = List.of(new Literal(1, Primitive.INT));
        }
        UnresolvedFunction call = CallForms.rewrite(
                new UnresolvedFunction(name, arguments, distinct, optional(node.filter), Syntax.span(node)));
        return new WindowBuilder(this, queries).build(call, node);
    }

    @Override
    public Expr visitArgument(ArgumentContext node) {
        return visit(node.getChild(0));
    }

    @Override
    public Expr visitStar(StarContext node) {
        return new UnresolvedStar(
                Lists.map(node.name(), Syntax::name),
                Lists.map(node.qualifiedName(), ExpressionBuilder::column),
                Syntax.span(node));
    }

    @Override
    public Expr visitColumn(ColumnContext node) {
        return column(node.qualifiedName());
    }

    @Override
    public Expr visitParameter(ParameterContext node) {
        return marker(node.marker());
    }

    static UnresolvedParameter marker(MarkerContext node) {
        return new UnresolvedParameter(node.anyName() == null ? "" : Syntax.name(node.anyName()), Syntax.span(node));
    }

    static UnresolvedColumn column(QualifiedNameContext node) {
        return new UnresolvedColumn(Syntax.parts(node), Syntax.span(node));
    }

    /// The parser reads `a + b + c` in a loop, so it has not seen how deep a tree that makes.
    private Expr nested(ValueContext operand) {
        nesting.enter(operand.start);
        Expr built = visit(operand);
        nesting.leave(1);
        return built;
    }

    private Expr chain(Operator operator, List<? extends ParserRuleContext> operands, ParserRuleContext whole) {
        return new UnresolvedOperator(operator, all(operands), Syntax.span(whole));
    }

    private static Expr operator(Operator operator, ParserRuleContext whole, Expr... operands) {
        return new UnresolvedOperator(operator, List.of(operands), Syntax.span(whole));
    }
}
