package dev.ingot.engine;

import dev.ingot.codegen.compile.JaninoCompiler;
import dev.ingot.planner.parser.SparkSqlLexer;
import dev.ingot.planner.parser.SparkSqlParser;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.types.Types;

/// Loads on another thread what a JVM's first query will need, whose time is nearly all class loading: the grammar's
/// tables, the compiler and Arrow's vectors.
final class HeadStart {
    private static final String SOURCE = "public final class Sample { long next(long a) { return Math.abs(a) + 1; } }";
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private HeadStart() {}

    static void begin() {
        if (Runtime.getRuntime().availableProcessors() > 1 && !BEGUN.getAndSet(true)) {
            Thread.ofPlatform().daemon().name("ingot-head-start").start(HeadStart::load);
        }
    }

    private static void load() {
        var _ = List.of(SparkSqlLexer.VOCABULARY, SparkSqlParser.VOCABULARY);
        new JaninoCompiler().compile("Sample", SOURCE, HeadStart.class.getClassLoader());
        var _ = Types.MinorType.values();
    }
}
