package dev.ingot.planner.parser;

import dev.ingot.planner.parser.SparkSqlParser.TypeContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.antlr.v4.runtime.tree.TerminalNode;

/// Reads a type, under any of Spark's names for it.
final class TypeNames {
    private static final SqlState MISSING_SIZE = new SqlState("42K01");
    private static final int DEFAULT_PRECISION = 10;
    private static final List<String> USUAL_NAMES =
            Lists.concat(List.of("INTEGER", "DECIMAL"), Lists.map(List.of(Primitive.values()), Primitive::sql));

    private TypeNames() {}

    static DataType read(TypeContext node) {
        Span span = Syntax.span(node);
        if (node.ARRAY() != null) {
            return new NestedType.ArrayType(read(node.type(0)));
        }
        if (node.MAP() != null) {
            return new NestedType.MapType(read(node.type(0)), read(node.type(1)));
        }
        if (node.STRUCT() != null) {
            return new NestedType.StructType(
                    Lists.map(node.fieldType(), field -> new Column(Syntax.name(field.anyName()), read(field.type()))));
        }
        if (node.name() == null) {
            List<TerminalNode> units = node.TIME_UNIT();
            return IntervalLiterals.type(
                    units.getFirst().getText(), units.getLast().getText(), span);
        }
        String name = Syntax.lowerCaseName(node.name());
        List<Integer> sizes = Lists.map(node.NUMBER(), number -> size(number, span));
        return switch (name) {
            case "decimal", "dec", "numeric" -> decimal(sizes, span);
            case "array", "map", "struct" ->
                throw new QueryException(MISSING_SIZE, "the type " + name + " needs the types of its parts")
                        .withHint("write ARRAY<INT>, MAP<STRING, INT> or STRUCT<a: INT>")
                        .at(span);
            case "varchar", "char", "character" -> {
                if (sizes.size() != 1) {
                    throw new QueryException(MISSING_SIZE, "the type " + name + " needs a length")
                            .withHint("STRING needs none")
                            .at(span);
                }
                yield Primitive.STRING;
            }
            default ->
                primitive(name)
                        .filter(_ -> sizes.isEmpty())
                        .orElseThrow(() -> Spelling.suggesting(
                                        QueryException.unsupported("the type " + node.getText()), name, USUAL_NAMES)
                                .at(span));
        };
    }

    /// The type without parameters that has this lower-case name.
    static Optional<DataType> primitive(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "void" -> Primitive.VOID;
                    case "boolean" -> Primitive.BOOLEAN;
                    case "tinyint", "byte" -> Primitive.TINYINT;
                    case "smallint", "short" -> Primitive.SMALLINT;
                    case "int", "integer" -> Primitive.INT;
                    case "bigint", "long" -> Primitive.BIGINT;
                    case "float", "real" -> Primitive.FLOAT;
                    case "double" -> Primitive.DOUBLE;
                    case "string" -> Primitive.STRING;
                    case "binary" -> Primitive.BINARY;
                    case "date" -> Primitive.DATE;
                    case "timestamp", "timestamp_ltz" -> Primitive.TIMESTAMP;
                    case "timestamp_ntz" -> Primitive.TIMESTAMP_NTZ;
                    default -> null;
                });
    }

    /// The `n` of VARCHAR(n), which only a table's column keeps.
    static OptionalInt maxLength(TypeContext node) {
        return read(node) == Primitive.STRING && !node.NUMBER().isEmpty()
                ? OptionalInt.of(size(node.NUMBER(0), Syntax.span(node)))
                : OptionalInt.empty();
    }

    private static int size(TerminalNode number, Span span) {
        if (NumberLiterals.read(number.getText(), span).value() instanceof Integer size) {
            return size;
        }
        throw Syntax.error("the size of a type must be a small whole number", span);
    }

    private static DataType decimal(List<Integer> sizes, Span span) {
        try {
            return new DecimalType(
                    sizes.isEmpty() ? DEFAULT_PRECISION : sizes.getFirst(), sizes.size() < 2 ? 0 : sizes.get(1));
        } catch (IllegalArgumentException e) {
            throw new QueryException(SqlState.OUT_OF_RANGE, String.valueOf(e.getMessage()))
                    .withHint("the precision is 1 to 38, and the scale at most the precision")
                    .at(span);
        }
    }
}
