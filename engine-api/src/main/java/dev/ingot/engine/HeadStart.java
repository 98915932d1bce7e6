package dev.ingot.engine;

import dev.ingot.codegen.compile.JaninoCompiler;
import dev.ingot.planner.parser.SparkSqlLexer;
import dev.ingot.planner.parser.SparkSqlParser;
import java.util.List;
import org.apache.arrow.vector.types.Types;

/// Loads on another thread what a JVM's first query will need, whose time is nearly all class loading: the grammar's
/// tables, the compiler and Arrow's vectors.
public final class HeadStart {
    private static final String SOURCE = "public final class Sample { long next(long a) { return Math.abs(a) + 1; } }";

    private static boolean begun;

    private HeadStart() {}

    /// Must come before the engine first uses Arrow.
    public static synchronized void begin() {
        if (begun) {
            return;
        }
        begun = true;
        excuseMissingLogger();
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread.ofPlatform().daemon().name("ingot-head-start").start(HeadStart::load);
        }
    }

    private static void load() {
        var _ = List.of(SparkSqlLexer.VOCABULARY, SparkSqlParser.VOCABULARY);
        new JaninoCompiler().compile("Sample", SOURCE, HeadStart.class.getClassLoader());
        var _ = Types.MinorType.values();
    }

    /// Arrow logs through SLF4J, which would scold a host that has never heard of it for having no provider.
    private static void excuseMissingLogger() {
        if (HeadStart.class.getResource("/META-INF/services/org.slf4j.spi.SLF4JServiceProvider") == null) {
            System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        }
    }
}
