package dev.ingot.engine;

import dev.ingot.runtime.kernel.Simd;
import dev.ingot.runtime.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/// Tells the log, once, which JVM flags would make the engine faster.
final class JvmFlags {
    private static final AtomicBoolean REPORTED = new AtomicBoolean();

    private JvmFlags() {}

    static void reportMissing() {
        if (REPORTED.getAndSet(true)) {
            return;
        }
        List<String> missing = new ArrayList<>();
        if (!Simd.hasVectorApi()) {
            missing.add("--add-modules jdk.incubator.vector");
        }
        if (!Memory.UNSAFE) {
            missing.add("--add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
        }
        if (!missing.isEmpty()) {
            System.getLogger("dev.ingot")
                    .log(
                            System.Logger.Level.WARNING,
                            "Ingot runs faster with the JVM flags " + String.join(" ", missing));
        }
    }
}
