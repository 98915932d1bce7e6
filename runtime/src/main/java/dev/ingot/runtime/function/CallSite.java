package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/// A call whose overload has been chosen, as a bind step sees it.
///
/// @param types what the operands will have been cast to
public record CallSite(String name, List<CallOperand> operands, List<DataType> types, ZoneId zone) {
    public DataType type(int index) {
        return types.get(index);
    }

    /// The value of an operand after its cast, if it is a constant other than NULL.
    public Optional<Object> constant(int index) {
        CallOperand operand = operands.get(index);
        Object value = operand.value();
        return value == null || operand.type().equals(type(index))
                ? Optional.ofNullable(value)
                : Optional.ofNullable(Constants.invoke(Casts.bind(operand.type(), type(index), zone), List.of(value)));
    }

    /// As [#constant], for an operand that must be one.
    public Optional<Object> requiredConstant(int index) {
        if (!operands.get(index).isConstant()) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH, "argument " + (index + 1) + " of " + name + " must be a constant");
        }
        return constant(index);
    }

    /// The zone in which the call reads its timestamps: the session's, or UTC for those that have none.
    public SessionZone localZone() {
        return types.contains(Primitive.TIMESTAMP_NTZ) ? SessionZone.UTC : new SessionZone(zone);
    }

    public CallSite withTypes(DataType... operandTypes) {
        return new CallSite(name, operands, List.of(operandTypes), zone);
    }

    public CallSite withType(int index, DataType type) {
        DataType[] changed = types.toArray(DataType[]::new);
        changed[index] = type;
        return withTypes(changed);
    }

    public Binding returning(DataType result) {
        return new Binding(name, types, result);
    }

    public QueryException mismatch() {
        return Errors.mismatch(name, operands.stream().map(CallOperand::type).toList());
    }
}
