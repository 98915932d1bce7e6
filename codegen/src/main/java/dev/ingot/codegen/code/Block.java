package dev.ingot.codegen.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// A sequence of statements, and the scope of the locals that they declare.
/// Statements can be added to a block, and to those inside it, until the class is printed.
public final class Block {
    private final ClassBuilder owner;
    private final List<Statement> statements = new ArrayList<>();

    Block(ClassBuilder owner) {
        this.owner = owner;
    }

    /// A new local, which may be assigned again.
    public Variable declare(String hint, Code value) {
        Variable variable = owner.variable(hint, value.type());
        statements.add(new Statement.Declare(variable, value));
        return variable;
    }

    /// Evaluates `value` here, once, however often the result is used. A variable must not change in between.
    public Code let(String hint, Code value) {
        return value instanceof Variable || value instanceof Code.Constant ? value : declare(hint, value);
    }

    public void assign(Variable variable, Code value) {
        value.requireAssignableTo(variable.type());
        statements.add(new Statement.Assign(variable, value));
    }

    public void run(Code call) {
        statements.add(new Statement.Evaluate(call));
    }

    public void call(MethodBuilder method) {
        statements.add(new Statement.CallOwn(method));
    }

    /// The block that runs if the condition holds. A constant condition prints no test.
    public Block when(Code condition) {
        return branch(condition).then();
    }

    public Branches branch(Code condition) {
        condition.requireAssignableTo(boolean.class);
        Branches branches = new Branches(new Block(owner), new Block(owner));
        statements.add(new Statement.If(condition, branches.then(), branches.otherwise()));
        return branches;
    }

    public Block whileTrue(Code condition) {
        condition.requireAssignableTo(boolean.class);
        Block body = new Block(owner);
        statements.add(new Statement.While(condition, body));
        return body;
    }

    public Loop countTo(Code limit) {
        limit.requireAssignableTo(int.class);
        Loop loop = new Loop(owner.variable("i", int.class), new Block(owner));
        statements.add(new Statement.For(loop.counter(), limit, loop.body()));
        return loop;
    }

    /// The block to try. If it throws `type`, the exception is handed to the call that `handler` makes.
    public Block attempt(Class<? extends Exception> type, UnaryOperator<Code> handler) {
        Block body = new Block(owner);
        Variable caught = owner.variable("caught", type);
        statements.add(new Statement.Try(body, caught, handler.apply(caught)));
        return body;
    }

    List<Statement> statements() {
        return statements;
    }

    public record Branches(Block then, Block otherwise) {}

    public record Loop(Variable counter, Block body) {}
}
