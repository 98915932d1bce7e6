package dev.ingot.engine;

import dev.ingot.planner.statement.Statement;
import org.apache.arrow.memory.BufferAllocator;

/// A statement that is ready to run: SQL text, a prepared statement with its values, or a plan that was built.
public interface Executable {
    /// The statement, for which `run` has been given any parameter values.
    Statement statement(Run run);

    default Outcome run(Run run, BufferAllocator allocator) {
        return Commands.run(run, statement(run), allocator);
    }
}
