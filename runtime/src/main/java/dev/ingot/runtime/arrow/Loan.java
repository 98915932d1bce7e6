package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/// The buffers that a caller has lent, retained until this closes. Thread-safe.
final class Loan implements AutoCloseable {
    private record Lent(ArrowBuf buffer, long address, long bytes) {}

    private final List<Lent> lent = new ArrayList<>();

    /// Retains a buffer, of which only the first `bytes` bytes will be read, and returns its address.
    synchronized long borrow(ArrowBuf buffer, long bytes) {
        buffer.getReferenceManager().retain();
        lent.add(new Lent(buffer, buffer.memoryAddress(), bytes));
        Memory.track(buffer.memoryAddress(), bytes);
        return buffer.memoryAddress();
    }

    @Override
    public synchronized void close() {
        for (Lent each : lent) {
            Memory.untrack(each.address(), each.bytes());
            each.buffer().getReferenceManager().release();
        }
        lent.clear();
    }
}
