package dev.ingot.fuzz;

import dev.ingot.fuzz.Type.Family;
import java.math.BigDecimal;
import java.util.List;

/// Calls of the functions in `calls.txt`.
record Calls(Generator generator) {
    private static final List<Signature> ALL = Signature.read("calls.txt");

    Value giving(Family family, Scope scope, int size) {
        Signature call = generator.dice.among(ALL.stream()
                .filter(signature -> signature.result().is(family) && signature.suits(generator))
                .toList());
        Value[] operands = call.parameters().stream()
                .map(parameter -> operand(parameter, scope, generator.dice.below(size + 1)))
                .toArray(Value[]::new);
        return Value.of(call.result(), call.magnitude(), call.spark(), call.duckDb(), operands);
    }

    /// @param parameter as `calls.txt` describes them
    Value operand(String parameter, Scope scope, int size) {
        Dice dice = generator.dice;
        return switch (parameter) {
            case "INTEGER", "DECIMAL" -> generator.values.of(Family.valueOf(parameter), scope, size);
            case "SMALL" -> generator.values.exactly(Type.TINYINT, scope, size);
            case "DIGIT" -> fixed(Value.constant(Type.INT, BigDecimal.valueOf(dice.between(1, 9))));
            case "PATTERN" ->
                fixed(Value.constant(
                        Type.STRING,
                        dice.pick("the%", "%a%", "_", "%one", "a%", "%", "a_%", "%e%s%", "ab", "%é", "%1_")));
            case "COUNT" ->
                dice.oneIn(2)
                        ? operand("DIGIT", scope, size)
                        : fixed(Value.of(
                                Type.INT,
                                8,
                                "(CAST($0 & 7 AS INT) + 1)",
                                "(CAST($0 & 7 AS INT) + 1)",
                                operand("INTEGER", scope, size)));
            default -> generator.values.exactly(Signature.type(parameter), scope, size);
        };
    }

    /// Outside its range the dialects differ.
    private static Value fixed(Value value) {
        return new Value(value.type(), value.fixed(), value.magnitude(), null);
    }
}
