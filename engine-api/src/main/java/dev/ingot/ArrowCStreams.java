package dev.ingot;

import dev.ingot.engine.Registrations;
import dev.ingot.runtime.host.HostErrors;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Exchanges rows with native code in the same process, through the Arrow C stream interface.
///
/// This class alone needs the optional dependency `org.apache.arrow:arrow-c-data`, which loads a native library.
public final class ArrowCStreams {
    private ArrowCStreams() {}

    /// Loads a stream as [Session#register(String, ArrowReader)] does, and releases it, even on a failure.
    ///
    /// @param address of an `ArrowArrayStream` struct, whose own memory stays the caller's
    public static void register(Session session, String name, long address) {
        IngotException.guard(() -> HostErrors.call("the stream of \"" + name + "\"", () -> {
            try (ArrowReader reader =
                    Data.importArrayStream(session.state().engine().arrowAllocator(), ArrowArrayStream.wrap(address))) {
                return session.state().perform(run -> new Registrations(run).copy(name, reader));
            }
        }));
    }

    /// Runs a query into a stream. Its consumer releases the stream, which stops the query, and each array.
    ///
    /// @param address of an empty `ArrowArrayStream` struct, whose own memory stays the caller's
    /// @param allocator holds the batches until they are released
    public static void export(Query query, long address, BufferAllocator allocator) {
        QueryResult result = query.run(allocator);
        try (ArrowArrayStream stream = ArrowArrayStream.wrap(address)) {
            Data.exportArrayStream(allocator, result, stream);
        } catch (RuntimeException | Error failure) {
            result.close();
            throw failure;
        }
    }
}
