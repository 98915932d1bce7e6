package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/// Advice to Linux on the pages behind a block.
final class Pages {
    static final long HUGE = 2 << 20;

    /// A multiple of every usual page size.
    private static final long PAGE_MULTIPLE = 64 << 10;

    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_NOHUGEPAGE = 15;

    /// Linking takes longer than a small query, which never gets here.
    private static final class Linked {
        static final @Nullable MethodHandle MADVISE = findMadvise();
    }

    private Pages() {}

    /// Asks for huge pages, which spare random accesses most of their TLB misses.
    static void requestHuge(long address, long bytes) {
        advise(address, bytes / HUGE * HUGE, MADV_HUGEPAGE);
    }

    /// Gives up the whole pages of a block that is about to be freed, since `malloc` would keep most of them.
    static void discard(long address, long bytes) {
        if (bytes >= HUGE) {
            // The advice would outlive the block, and have the kernel fill these pages in again.
            advise(address, bytes / HUGE * HUGE, MADV_NOHUGEPAGE);
        }
        long start = BitUtil.align(address, PAGE_MULTIPLE);
        long end = (address + bytes) & -PAGE_MULTIPLE;
        if (start < end) {
            advise(start, end - start, MADV_DONTNEED);
        }
    }

    private static void advise(long address, long bytes, int advice) {
        if (Linked.MADVISE == null) {
            return;
        }
        try {
            // Advice that the kernel declines changes nothing, so the result is not needed.
            var _ = (int) Linked.MADVISE.invokeExact(address, bytes, advice);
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
