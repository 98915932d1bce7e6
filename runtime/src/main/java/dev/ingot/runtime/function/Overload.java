package dev.ingot.runtime.function;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// One signature of a function, read from its [SqlFunction].
///
/// @param signature the operands and result as declared, such as `(STRING, INT) -> STRING`
record Overload(
        List<String> names, String signature, List<Parameter> parameters, SqlFunction declaration, Method method) {
    private static final String ARROW = ") -> ";

    static List<Overload> declaredBy(Method method) {
        List<Overload> overloads = new ArrayList<>();
        for (SqlFunction declaration : method.getAnnotationsByType(SqlFunction.class)) {
            texts(declaration).forEach(text -> overloads.add(parse(text, declaration, method)));
        }
        return overloads;
    }

    /// The declared text, once for each type that `T` stands for.
    static List<String> texts(SqlFunction declaration) {
        return declaration.each().length == 0
                ? List.of(declaration.value())
                : Arrays.stream(declaration.each())
                        .map(type -> declaration.value().replaceAll("\\bT\\b", type.sql()))
                        .toList();
    }

    static List<String> names(String text) {
        return List.of(text.substring(0, text.indexOf('(')).split(" ", -1));
    }

    private static Overload parse(String text, SqlFunction declaration, Method method) {
        int open = text.indexOf('(');
        List<Parameter> parameters = new ArrayList<>();
        for (String operand : text.substring(open + 1, text.indexOf(ARROW)).split(",", -1)) {
            if (!operand.isEmpty()) {
                parameters.add(Parameter.parse(operand.strip().replace("?", "")));
            }
        }
        return new Overload(names(text), text.substring(open), List.copyOf(parameters), declaration, method);
    }

    /// The call as this overload would take it, if its operands can be cast implicitly.
    Optional<CallSite> accept(List<CallOperand> operands, ZoneId zone) {
        if (operands.size() != parameters.size()) {
            return Optional.empty();
        }
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            DataType given = operands.get(i).type();
            Optional<DataType> target = parameters.get(i).targetFor(given);
            if (target.isEmpty() || !allows(given, target.get())) {
                return Optional.empty();
            }
            types.add(target.get());
        }
        return Optional.of(new CallSite(names.getFirst(), operands, types, zone));
    }

    /// The constants that complete a call with `given` operands; none if this overload cannot take so few.
    List<CallOperand> defaults(int given) {
        int required = parameters.size() - declaration.defaults().length;
        List<CallOperand> missing = new ArrayList<>();
        for (int index = given; given >= required && index < parameters.size(); index++) {
            String text = declaration.defaults()[index - required];
            DataType type = parameters.get(index) instanceof Parameter.Exactly(DataType exact)
                    ? exact
                    : new DecimalType(DecimalType.MAX_NARROW_PRECISION, new BigDecimal(text).scale());
            missing.add(CallOperand.constant(
                    type,
                    text.equals("NULL")
                            ? null
                            : Constants.invoke(Casts.bind(Primitive.STRING, type, ZoneOffset.UTC), List.of(text))));
        }
        return missing;
    }

    private boolean allows(DataType from, DataType to) {
        return switch (declaration.accepts()) {
            case IMPLICIT_CASTS -> true;
            case NO_NARROWING -> !CastCost.narrows(from, to);
            case WIDENING_ONLY -> from.equals(to) || from == Primitive.VOID || CastCost.widens(from, to);
        };
    }

    ScalarFunction bind(CallSite call) {
        if (method.getReturnType() == ScalarFunction.class) {
            return (ScalarFunction) Invoker.call(method, call);
        }
        String result = signature.substring(signature.indexOf(ARROW) + ARROW.length());
        Binding binding = call.returning(Primitive.valueOf(result)).with(declaration.traits());
        String[] operands = signature.split(",", -1);
        binding.seeingNull(IntStream.range(0, operands.length)
                .filter(index -> operands[index].contains("?"))
                .toArray());
        return List.of(method.getParameterTypes()).contains(SessionZone.class)
                ? binding.canFailIf(call.localZone().shifts()).to(method, call.localZone())
                : binding.to(method);
    }
}
