package dev.ingot.engine;

import dev.ingot.runtime.kernel.Simd;
import dev.ingot.runtime.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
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
        if (Simd.isWanted() && !Simd.hasVectorApi()) {
            missing.add("--add-modules jdk.incubator.vector");
        }
        if (!Memory.UNSAFE) {
            missing.add("--add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
        }
        if (!missing.isEmpty()) {
            report("Ingot runs faster with the JVM flags " + String.join(" ", missing));
        }
    }

    /// The JDK's log takes two lines for a message unless it has been set up.
    private static void report(String message) {
        if (System.getProperty("java.util.logging.config.file") != null
                || ServiceLoader.load(System.LoggerFinder.class).stream()
                        .findAny()
                        .isPresent()) {
            System.getLogger("dev.ingot").log(System.Logger.Level.WARNING, message);
        } else {
            System.err.println(message);
        }
    }
}
