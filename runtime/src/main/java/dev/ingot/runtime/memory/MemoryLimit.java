package dev.ingot.runtime.memory;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/// A number of bytes, or a share of the machine's or container's memory that the JVM's heap cannot take.
public sealed interface MemoryLimit {
    long bytes();

    default boolean allows(long wanted) {
        return wanted <= bytes();
    }

    record Fixed(long bytes) implements MemoryLimit {}

    /// Asking the machine loads the JVM's management beans, which is slow, so small amounts are allowed without that.
    record Share(int percent) implements MemoryLimit {
        private static final long SMALLEST_MACHINE = 64 << 20;

        @Override
        public long bytes() {
            return Machine.BYTES / 100 * percent;
        }

        @Override
        public boolean allows(long wanted) {
            return wanted <= SMALLEST_MACHINE / 100 * percent || wanted <= bytes();
        }

        private static final class Machine {
            static final long TOTAL = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();

            /// A heap that is allowed nearly everything seldom takes it, so an eighth is always counted on.
            static final long BYTES = Math.max(TOTAL - Runtime.getRuntime().maxMemory(), TOTAL / 8);
        }
    }
}
