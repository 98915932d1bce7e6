package dev.ingot.runtime.exec;

/// One thread's share of a job. Different threads may take its steps, but never two at once.
public interface Task {
    /// Does about one batch of work, without blocking.
    Progress step();
}
