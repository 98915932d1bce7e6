package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/// Asks Linux to back large blocks with huge pages, which spares random accesses most of their TLB misses.
final class HugePages {
    static final long SIZE = 2 << 20;

    private static final int MADV_HUGEPAGE = 14;
    private static final @Nullable MethodHandle MADVISE = findMadvise();

    private HugePages() {}

    static void request(long address, long bytes) {
        if (MADVISE == null) {
            return;
        }
        try {
            // Advice that the kernel declines changes nothing, so the result is not needed.
            var _ = (int) MADVISE.invokeExact(address, bytes / SIZE * SIZE, MADV_HUGEPAGE);
        } catch (Throwable failure) {
            throw new QueryException(SqlState.ENGINE_BUG, "madvise could not be called", failure);
        }
    }

    private static @Nullable MethodHandle findMadvise() {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            return null;
        }
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor signature = FunctionDescriptor.of(
                ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, ValueLayout.JAVA_INT);
        return linker.defaultLookup()
                .find("madvise")
                .map(symbol -> linker.downcallHandle(symbol, signature))
                .orElse(null);
    }
}
