package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.CallOperand;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.digest.HashAlgorithm;
import dev.ingot.runtime.function.digest.ValueHashes;
import dev.ingot.runtime.function.logic.Extremes;
import dev.ingot.runtime.function.logic.Failing;
import dev.ingot.runtime.function.number.Randoms;
import dev.ingot.runtime.function.text.Formatting;
import dev.ingot.runtime.function.text.Separated;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Resolves the scalar functions that the registry cannot bind as they are written: those with any number of
/// arguments, and those whose meaning depends on an argument's type.
record ScalarCalls(ExpressionResolver resolver, UnresolvedFunction call) {
    /// More steps than this would make a deep tree. A struct hashes as its fields do one after another.
    private static final int LONGEST_HASH_CHAIN = 8;

    private static final DataType STRINGS = new NestedType.ArrayType(Primitive.STRING);
    private static final int MANY = Integer.MAX_VALUE;

    /// Empty for a function that needs nothing of this.
    Optional<Expr> resolve() {
        return Optional.ofNullable(
                switch (call.name()) {
                    case "coalesce" -> coalesce();
                    case "typeof" -> typeOf();
                    case "greatest", "least" -> extreme();
                    case "concat" -> concat();
                    case "concat_ws" -> separated();
                    case "format_string", "printf" -> format();
                    case "elt" -> choice();
                    case "nanvl" -> nanvl();
                    case "hash", "xxhash64" -> hash();
                    case "to_char", "to_varchar" -> toChar();
                    case "from_json" -> fromJson();
                    case "uniform" -> uniform();
                    case "randstr" -> randomText();
                    default -> null;
                });
    }

    @SqlFunction(
            value = "coalesce(ANY, ...) -> ANY",
            doc = "The first argument that is not NULL. Later ones are not evaluated.")
    private Expr coalesce() {
        return new Coalesce(coercion().toCommonType(call.name(), arguments(1, MANY)));
    }

    /// An aggregate in the operand stays, since it decides whether the query aggregates.
    @SqlFunction(value = "typeof(ANY) -> STRING", doc = "The name of the argument's type.")
    private Expr typeOf() {
        Expr operand = arguments(1, 1).getFirst();
        Literal name = new Literal(operand.type().compactName(), Primitive.STRING);
        return AggregateExpression.isIn(operand)
                ? new Case(List.of(Literal.TRUE, new IsNull(operand)), List.of(name, name), name)
                : name;
    }

    @SqlFunction(value = "greatest(ANY, ANY, ...) -> ANY", doc = "The largest argument that is not NULL.")
    @SqlFunction(value = "least(ANY, ANY, ...) -> ANY", doc = "The smallest argument that is not NULL.")
    private Expr extreme() {
        List<Expr> arguments = arguments(2, MANY);
        DataType type = CommonTypes.meet(call.name(), Lists.map(arguments, Expr::type));
        TypeCoercion.requireOrder(call.name(), type);
        ScalarFunction ofTwo = Extremes.bind(call.name().equals("greatest"), type);
        return inHalves(ofTwo, Lists.map(arguments, argument -> coercion().cast(argument, type)));
    }

    private Expr concat() {
        List<Expr> pieces = arguments(0, MANY);
        return new CollectionCalls(coercion(), call).resolve(pieces).orElseGet(() -> {
            DataType type = textType(pieces);
            ScalarFunction ofTwo = FunctionRegistry.bind(
                    "concat",
                    Collections.nCopies(2, CallOperand.variable(type)),
                    coercion().zone());
            return pieces.isEmpty()
                    ? new Literal("", type)
                    : inHalves(ofTwo, Lists.map(pieces, piece -> implicit(piece, type)));
        });
    }

    /// Halving keeps the tree shallow, and copies each byte the fewest times.
    private static Expr inHalves(ScalarFunction ofTwo, List<Expr> operands) {
        int half = (operands.size() + 1) / 2;
        return operands.size() == 1
                ? operands.getFirst()
                : new Call(
                        ofTwo,
                        List.of(
                                inHalves(ofTwo, operands.subList(0, half)),
                                inHalves(ofTwo, operands.subList(half, operands.size()))));
    }

    @SqlFunction(
            value = "concat_ws(STRING, STRING or ARRAY, ...) -> STRING",
            doc = "Joins strings, and the elements of arrays, with the first argument between them, skipping NULLs.")
    private Expr separated() {
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : arguments(1, MANY)) {
            boolean isArray = !arguments.isEmpty() && argument.type() instanceof NestedType.ArrayType;
            arguments.add(implicit(argument, isArray ? STRINGS : Primitive.STRING));
        }
        return new Call(Separated.bind(Lists.map(arguments, Expr::type)), List.copyOf(arguments));
    }

    @SqlFunction(
            value = "format_string printf(STRING, ANY, ...) -> STRING",
            doc = "Fills a pattern of Java's Formatter with the other arguments.")
    private Expr format() {
        List<Expr> arguments = new ArrayList<>(arguments(1, MANY));
        arguments.set(0, implicit(arguments.getFirst(), Primitive.STRING));
        return new Call(
                Formatting.bindFormat(Lists.map(arguments, Expr::type), arguments.getFirst() instanceof Literal),
                List.copyOf(arguments));
    }

    /// Each test resolves the index anew, as [FunctionExpansions] explains.
    @SqlFunction(
            value = "elt(INT, STRING or BINARY, ...) -> STRING or BINARY",
            doc = "The argument that the first one counts to, from 1 for the second.")
    private Expr choice() {
        List<Expr> arguments = arguments(2, MANY);
        List<Expr> choices = arguments.subList(1, arguments.size());
        DataType type = textType(choices);
        List<Expr> tests = IntStream.rangeClosed(1, choices.size())
                .mapToObj(place ->
                        Predicates.equal(implicit(firstAgain(), Primitive.INT), new Literal(place, Primitive.INT)))
                .toList();
        Expr missing = new Call(
                Failing.bindMissingChoice(type, choices.size()),
                List.of(implicit(arguments.getFirst(), Primitive.INT)));
        return new Case(tests, Lists.map(choices, choice -> implicit(choice, type)), missing);
    }

    @SqlFunction(
            value = "nanvl(DOUBLE, DOUBLE) -> DOUBLE or FLOAT",
            doc = "The first argument, or the second if that is NaN.")
    private Expr nanvl() {
        List<Expr> arguments = arguments(2, 2);
        boolean isFloat = arguments.getFirst().type() == Primitive.FLOAT
                && Set.<DataType>of(Primitive.FLOAT, Primitive.VOID)
                        .contains(arguments.getLast().type());
        List<Expr> numbers =
                Lists.map(arguments, argument -> implicit(argument, isFloat ? Primitive.FLOAT : Primitive.DOUBLE));
        return Exprs.choose(coercion().call("isnan", List.of(firstAgain())), numbers.getLast(), numbers.getFirst());
    }

    @SqlFunction(value = "hash(ANY, ...) -> INT", doc = "Spark's 32-bit Murmur3 hash of the arguments.")
    @SqlFunction(value = "xxhash64(ANY, ...) -> BIGINT", doc = "Spark's 64-bit xxHash of the arguments.")
    private Expr hash() {
        List<Expr> values = arguments(1, MANY);
        if (values.size() > LONGEST_HASH_CHAIN) {
            values = List.of(NestedConstructors.struct(Collections.nCopies(values.size(), "value"), values));
        }
        HashAlgorithm algorithm = call.name().equals("hash") ? HashAlgorithm.MURMUR3 : HashAlgorithm.XXHASH64;
        Expr hash = Exprs.bigint(ValueHashes.SEED);
        for (Expr value : values) {
            hash = new Call(ValueHashes.bind(call.name(), algorithm, value.type()), List.of(hash, value));
        }
        return algorithm == HashAlgorithm.MURMUR3 ? new Call(ValueHashes.bindNarrowing(), List.of(hash)) : hash;
    }

    private Expr toChar() {
        List<Expr> arguments = arguments(2, 2);
        String name = meaningOfToChar(arguments.getFirst().type(), arguments.getLast());
        return coercion().call(name, name.equals("hex") || name.equals("base64") ? arguments.subList(0, 1) : arguments);
    }

    /// The function that `to_char` stands for.
    static String meaningOfToChar(DataType type, Expr format) {
        if (type != Primitive.BINARY) {
            return type.isDateTime() ? "date_format" : "to_char";
        }
        return switch (ConstantValues.of(format) instanceof Literal(String text, var _)
                ? text.strip().toLowerCase(Locale.ROOT)
                : "") {
            case "hex" -> "hex";
            case "base64" -> "base64";
            case "utf-8" -> "decode";
            default -> throw Errors.invalidArgument("the format of bytes is the constant 'hex', 'base64' or 'utf-8'");
        };
    }

    private Expr fromJson() {
        List<Expr> arguments = new ArrayList<>(arguments(2, 3));
        if (!(ConstantValues.of(arguments.get(1)) instanceof Literal(String schema, var _))) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "the schema of from_json must be a constant string");
        }
        arguments.set(1, Literal.nullOf(SqlParser.parseSchema(schema)));
        return coercion().call(call.name(), arguments);
    }

    @SqlFunction(
            value = "uniform(NUMERIC, NUMERIC[, seed]) -> NUMERIC",
            doc = "A random number from one constant up to another.")
    private Expr uniform() {
        List<Expr> arguments = arguments(2, 3);
        List<Expr> bounds = arguments.subList(0, 2);
        DataType type = CommonTypes.meet(call.name(), Lists.map(bounds, Expr::type));
        if (!(type.isNumeric() || type == Primitive.VOID)
                || Lists.any(bounds, bound -> ConstantValues.of(bound) == null)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "the bounds of uniform must be constant numbers");
        }
        Expr least = implicit(bounds.getFirst(), Primitive.DOUBLE);
        Expr width = Exprs.arithmetic(ArithmeticOp.SUBTRACT, implicit(bounds.getLast(), Primitive.DOUBLE), least);
        Expr draw = coercion().call("rand", arguments.subList(2, arguments.size()));
        Expr value = Exprs.arithmetic(ArithmeticOp.ADD, least, Exprs.arithmetic(ArithmeticOp.MULTIPLY, width, draw));
        return type == Primitive.VOID ? value : coercion().cast(value, type);
    }

    @SqlFunction(
            value = "randstr(INT[, seed]) -> STRING",
            doc = "So many random letters and digits, which are not fit to be a secret.")
    private Expr randomText() {
        List<Expr> arguments = arguments(1, 2);
        return new Call(
                Randoms.bindText(),
                List.of(
                        implicit(arguments.getFirst(), Primitive.INT),
                        coercion().call("rand", arguments.subList(1, arguments.size()))));
    }

    private static DataType textType(List<Expr> pieces) {
        return !pieces.isEmpty() && Lists.all(pieces, piece -> piece.type() == Primitive.BINARY)
                ? Primitive.BINARY
                : Primitive.STRING;
    }

    private List<Expr> arguments(int least, int most) {
        AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), least, most);
        return resolver.resolveAll(call.arguments());
    }

    private Expr firstAgain() {
        return resolver.resolve(call.arguments().getFirst());
    }

    private Expr implicit(Expr value, DataType type) {
        return coercion().implicitCast(call.name(), value, type);
    }

    private TypeCoercion coercion() {
        return resolver.coercion();
    }
}
