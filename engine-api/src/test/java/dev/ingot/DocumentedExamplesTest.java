package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Compiles and runs every `java` and `sql` block of README.md, CONTRIBUTING.md and docs/*.md, in an empty folder.
///
/// A block is statements, which find a fresh `engine` and `session`. One that starts with `@`, `///` or `public` is
/// members of a class, and is only compiled. Either may begin with imports. If a `text` block follows at once, that is
/// what it must print. A `sql` block finds what documented-tables.sql makes.
class DocumentedExamplesTest {
    private static final Pattern BLOCK = Pattern.compile(
            "^ *```(?<language>java|sql)\\n((?:import .*\\n|\\n)*+)((?s:.*?))^ *```\\n(?:\\n```text\\n((?s:.*?))^```)?",
            Pattern.MULTILINE);

    private record Example(String place, String className, String source, String output) {}

    /// Runs the examples that the arguments name, each into a file of what it prints and one of what it throws.
    public static void main(String[] classNames) throws IOException {
        for (String name : classNames) {
            try (PrintStream out = new PrintStream(name + ".out", StandardCharsets.UTF_8);
                    PrintStream errors = new PrintStream(name + ".err", StandardCharsets.UTF_8)) {
                System.setOut(out);
                try (AutoCloseable example = Class.forName(name)
                        .asSubclass(AutoCloseable.class)
                        .getConstructor()
                        .newInstance()) {
                    example.getClass().getMethod("run").invoke(example);
                } catch (Exception failure) {
                    failure.printStackTrace(errors);
                }
            }
        }
        System.exit(0);
    }

    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folder) throws IOException, InterruptedException {
        List<Example> examples = find();
        assertThat(examples).anyMatch(example -> example.place().startsWith("README.md"));
        compile(examples, folder);
        run(examples, folder);
        return examples.stream()
                .map(example -> DynamicTest.dynamicTest(example.place(), () -> {
                    assertThat(folder.resolve(example.className() + ".err"))
                            .as(example.place())
                            .content()
                            .isEmpty();
                    if (example.output() != null) {
                        assertThat(folder.resolve(example.className() + ".out"))
                                .as(example.place())
                                .content(StandardCharsets.UTF_8)
                                .isEqualToNormalizingNewlines(example.output());
                    }
                }));
    }

    private static List<Example> find() throws IOException {
        Path root = Path.of(Files.exists(Path.of("docs")) ? "." : "..");
        List<Path> pages;
        try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
            pages = Stream.concat(
                            Stream.of(root.resolve("README.md"), root.resolve("CONTRIBUTING.md")),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
        List<Example> examples = new ArrayList<>();
        for (Path page : pages) {
            String text = Files.readString(page).replace("\r\n", "\n");
            for (Matcher block = BLOCK.matcher(text); block.find(); ) {
                String place = page.getFileName() + ":"
                        + (text.substring(0, block.start()).lines().count() + 1);
                String name = "Example_" + place.replaceAll("\\W", "_");
                examples.add(
                        block.group("language").equals("sql")
                                ? new Example(place, name, source(name, "", runningSql(block.group(3))), null)
                                : new Example(
                                        place, name, source(name, block.group(2), block.group(3)), block.group(4)));
            }
        }
        return examples;
    }

    private static String runningSql(String statements) {
        return """
            Files.createDirectories(Path.of("logs/2026-01"));
            Files.createDirectories(Path.of("exports"));
            session.execute(new String(getClass().getResourceAsStream("/documented-tables.sql").readAllBytes(), "UTF-8"));
            session.execute(new String(HexFormat.of().parseHex("%s"), "UTF-8"));
            """.formatted(HexFormat.of().formatHex(statements.getBytes(StandardCharsets.UTF_8)));
    }

    private static String source(String name, String imports, String body) {
        boolean members = body.startsWith("@") || body.startsWith("///") || body.startsWith("public ");
        return """
            import module java.base;
            import java.sql.*;
            import javax.sql.*;
            import dev.ingot.*;
            import static dev.ingot.Functions.*;
            import org.apache.arrow.memory.*;
            import org.apache.arrow.vector.*;
            import org.apache.arrow.vector.ipc.*;
            import org.apache.arrow.vector.types.pojo.*;
            %s
            public class %s implements AutoCloseable {
                final Engine engine = Engine.open();
                final Session session = engine.openSession();
                public void close() { engine.close(); }
                public void run() throws Exception { %s }
                %s
            }""".formatted(imports, name, members ? "" : body, members ? body : "");
    }

    private static void compile(List<Example> examples, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        for (Example example : examples) {
            arguments.add(Files.writeString(folder.resolve(example.className() + ".java"), example.source())
                    .toString());
        }
        StringWriter messages = new StringWriter();
        PrintWriter printer = new PrintWriter(messages, true);
        int status =
                ToolProvider.findFirst("javac").orElseThrow().run(printer, printer, arguments.toArray(String[]::new));
        assertThat(status).as(messages::toString).isZero();
    }

    private static void run(List<Example> examples, Path folder) throws IOException, InterruptedException {
        String classPath = Stream.concat(
                        Stream.of(folder.toString()),
                        Pattern.compile(File.pathSeparator).splitAsStream(System.getProperty("java.class.path")))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                DocumentedExamplesTest.class.getName()));
        examples.forEach(example -> command.add(example.className()));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(5)) && process.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
    }
}
