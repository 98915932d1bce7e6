package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Runs each `.slt` file under each variant of the settings, none of which may change an answer.
///
/// `-Dslt.file=REGEX` and `-Dslt.variant=REGEX` pick some, and `-Dslt.dir=FOLDER` runs another folder's files.
class SqlLogicTest {
    private static final int LONGEST_REPORT = 700;

    /// Turns a hang into a failure that shows where it is.
    private static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("slt.seconds", 60));

    /// HotSpot only interprets a method with more bytes than this.
    private static final int LARGEST_COMPILED_METHOD = 8000;

    /// @param loaded whether views are made tables, so that queries meet narrow encodings and dictionaries
    private record Variant(String name, boolean loaded, String settings) {}

    private static final Variant SPILLING = new Variant("spilling", false, "SET batch_size = 256; SET threads = 16");

    private static final List<Variant> VARIANTS = List.of(
            new Variant("default", false, "SET threads = 1"),
            new Variant("tables", true, "SET threads = 4"),
            new Variant("no-rules", false, "SET optional_rules = false"),
            new Variant("no-adaptive", true, "SET adaptive = false"),
            new Variant("broadcast", false, "SET join_strategy = broadcast_hash"),
            new Variant("partitioned", true, "SET join_strategy = partitioned_hash"),
            new Variant("sort-merge", true, "SET join_strategy = sort_merge"),
            new Variant("nested-loop", false, "SET join_strategy = nested_loop"),
            new Variant("tiny-batches", false, "SET batch_size = 8; SET threads = 4"),
            SPILLING);

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        List<Path> files;
        try (Stream<Path> folder = Files.list(Path.of(System.getProperty("slt.dir", "src/test/resources/sql")))) {
            files = folder.filter(file -> file.getFileName().toString().matches(picked("slt.file") + "\\.slt"))
                    .sorted()
                    .toList();
        }
        assertThat(files).isNotEmpty();
        return files.stream()
                .flatMap(file -> VARIANTS.stream()
                        .filter(variant -> variant.name().matches(picked("slt.variant")))
                        .map(variant -> DynamicTest.dynamicTest(
                                file.getFileName() + " " + variant.name(),
                                () -> assertTimeoutPreemptively(PATIENCE, () -> run(file, variant)))));
    }

    private static String picked(String property) {
        return "(" + System.getProperty(property, ".*").replace(".slt", "") + ")";
    }

    private static void run(Path file, Variant variant) throws IOException {
        List<String> faults = new ArrayList<>();
        Engine engine = Engine.builder().open(budget -> variant.equals(SPILLING) ? new StarvedBudget(budget) : budget);
        try (engine) {
            Session session = engine.openSession();
            session.execute(variant.settings());
            for (SltRecord record : SltRecord.parse(file)) {
                if (variant.name().equals("nested-loop") && record.readsLargeRange()) {
                    continue;
                }
                long before = engine.memoryInUse();
                Optional<String> fault = (variant.loaded() ? record.loadingViews() : record).check(session);
                if (fault.isEmpty() && !record.header().contains("ok") && engine.memoryInUse() > before) {
                    fault = Optional.of("leaked " + (engine.memoryInUse() - before) + " bytes");
                }
                fault.ifPresent(text -> faults.add(file.getFileName() + ":" + record.line() + " [" + variant.name()
                        + "] " + text.substring(0, Math.min(text.length(), LONGEST_REPORT))));
            }
            if (engine.largestGeneratedMethod() > LARGEST_COMPILED_METHOD) {
                faults.add(file.getFileName() + " generates a method of " + engine.largestGeneratedMethod() + " bytes");
            }
        }
        if (engine.memoryInUse() != 0) {
            faults.add("the closed engine holds " + engine.memoryInUse() + " bytes");
        }
        if (engine.state().spillSpace().openFiles() != 0) {
            faults.add("the closed engine holds spill files");
        }
        if (!faults.isEmpty()) {
            AssertionError failure = new AssertionError("\n" + String.join("\n", faults));
            failure.setStackTrace(new StackTraceElement[0]);
            throw failure;
        }
    }
}
