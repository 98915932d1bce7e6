package dev.ingot.codegen.code;

import java.util.List;

/// A Java statement. None of them jumps.
sealed interface Statement {
    record Declare(Variable variable, Code value) implements Statement {}

    record Assign(Variable variable, Code value) implements Statement {}

    record Evaluate(Code call) implements Statement {}

    record CallOwn(MethodBuilder method) implements Statement {}

    record If(Code condition, Block then, Block otherwise) implements Statement {}

    record While(Code condition, Block body) implements Statement {}

    /// Counts from 0 up to `limit`.
    record For(Variable counter, Code limit, Block body) implements Statement {}

    record Try(Block body, Variable caught, Code handler) implements Statement {}

    /// The variables and expressions that it holds itself.
    default List<Code> code() {
        return switch (this) {
            case Declare(Variable variable, Code value) -> List.of(variable, value);
            case Assign(Variable variable, Code value) -> List.of(variable, value);
            case Evaluate(Code call) -> List.of(call);
            case If branch -> List.of(branch.condition());
            case While loop -> List.of(loop.condition());
            case For loop -> List.of(loop.counter(), loop.limit());
            case Try attempt -> List.of(attempt.handler());
            case CallOwn _ -> List.of();
        };
    }

    default List<Block> blocks() {
        return switch (this) {
            case If branch -> List.of(branch.then(), branch.otherwise());
            case While loop -> List.of(loop.body());
            case For loop -> List.of(loop.body());
            case Try attempt -> List.of(attempt.body());
            case Declare _, Assign _, Evaluate _, CallOwn _ -> List.of();
        };
    }
}
