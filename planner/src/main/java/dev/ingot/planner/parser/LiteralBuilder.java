package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parser.SparkSqlParser.IntervalPartContext;
import dev.ingot.planner.parser.SparkSqlParser.NumberContext;
import dev.ingot.planner.parser.SparkSqlParser.RangeIntervalContext;
import dev.ingot.planner.parser.SparkSqlParser.StringContext;
import dev.ingot.planner.parser.SparkSqlParser.TypedLiteralContext;
import dev.ingot.planner.parser.SparkSqlParser.UnitsIntervalContext;
import dev.ingot.planner.parser.SparkSqlParser.WordLiteralContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.HexFormat;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds the expressions that are constants.
class LiteralBuilder extends SparkSqlBaseVisitor<Expr> {

    static Literal string(String value) {
        return new Literal(value, Primitive.STRING);
    }

    static Literal word(Token word) {
        return switch (word.getType()) {
            case SparkSqlLexer.TRUE -> Literal.TRUE;
            case SparkSqlLexer.FALSE -> Literal.FALSE;
            default -> Literal.nullOf(Primitive.VOID);
        };
    }

    @Override
    public Expr visitNumber(NumberContext node) {
        return NumberLiterals.read(node.getText(), Syntax.span(node));
    }

    @Override
    public Expr visitString(StringContext node) {
        StringBuilder value = new StringBuilder();
        for (TerminalNode piece : node.STRING()) {
            value.append(StringLiterals.read(piece.getSymbol()));
        }
        return string(value.toString());
    }

    @Override
    public Expr visitWordLiteral(WordLiteralContext node) {
        return word(node.word);
    }

    @Override
    public Expr visitTypedLiteral(TypedLiteralContext node) {
        String name = Syntax.lowerCaseName(node.name());
        String text = StringLiterals.read(node.stop);
        Span span = Syntax.span(node);
        return switch (name) {
            case "date", "timestamp", "timestamp_ltz", "timestamp_ntz" ->
                new TypedLiteral(TypeNames.primitive(name).orElseThrow(), text, span);
            case "interval" -> IntervalLiterals.ofText(text, span);
            case "x" -> binary(text, span);
            default ->
                throw QueryException.unsupported("a literal of type " + name).at(span);
        };
    }

    @Override
    public Expr visitRangeInterval(RangeIntervalContext node) {
        Span span = Syntax.span(node);
        IntervalType type = IntervalLiterals.type(node.from.getText(), node.to.getText(), span);
        return IntervalLiterals.ofRange(
                isMinus(node.sign), StringLiterals.read(node.STRING().getSymbol()), type, span);
    }

    @Override
    public Expr visitUnitsInterval(UnitsIntervalContext node) {
        return IntervalLiterals.ofParts(Lists.map(node.intervalPart(), LiteralBuilder::part), Syntax.span(node));
    }

    private static IntervalLiterals.Part part(IntervalPartContext node) {
        String amount = node.STRING() == null ? node.amount.getText() : StringLiterals.read(node.amount);
        return new IntervalLiterals.Part(isMinus(node.sign), amount, node.stop.getText());
    }

    private static boolean isMinus(@Nullable Token sign) {
        return sign != null && sign.getText().equals("-");
    }

    private static Literal binary(String hex, Span span) {
        try {
            byte[] bytes = HexFormat.of().parseHex(hex.length() % 2 == 0 ? hex : "0" + hex);
            return new Literal(new Bytes(bytes), Primitive.BINARY);
        } catch (IllegalArgumentException _) {
            throw new QueryException(SqlState.INVALID_LITERAL, "'" + hex + "' is not hexadecimal").at(span);
        }
    }
}
