package dev.ingot.spark.host;

import dev.ingot.runtime.memory.Memory;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import org.slf4j.LoggerFactory;

/// Gets the fastest memory access out of the flags that Spark's launcher passes to every JVM.
///
/// Those lack the export of `jdk.internal.misc`, but they open `java.lang`, through which this jar's module can be
/// given it. That must happen before [Memory] is first used, so every way into the plug-in starts with [#ensure()].
public final class JvmAccess {
    private static final String PACKAGE = "jdk.internal.misc";

    static {
        try {
            Method export = Module.class.getDeclaredMethod("implAddExports", String.class, Module.class);
            export.setAccessible(true);
            export.invoke(Object.class.getModule(), PACKAGE, JvmAccess.class.getModule());
        } catch (ReflectiveOperationException | InaccessibleObjectException _) {
            // Ingot runs without it.
        }
        if (!Memory.UNSAFE) {
            LoggerFactory.getLogger(JvmAccess.class)
                    .warn("Ingot runs faster with the JVM flag --add-exports java.base/{}=ALL-UNNAMED", PACKAGE);
        }
    }

    private JvmAccess() {}

    /// Does nothing but initialize the class.
    public static void ensure() {}
}
