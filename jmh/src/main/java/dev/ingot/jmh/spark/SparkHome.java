package dev.ingot.jmh.spark;

import dev.ingot.jmh.race.Machine;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/// A temporary installation of Spark, made of links to its jars. Its programs get the command lines that Spark's own
/// launcher gives them, and so no JVM flag that a user would not have.
final class SparkHome implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";
    static final String DRIVER = "SparkDriver";

    private final Path folder = Files.createTempDirectory("ingot-spark");

    SparkHome(String classPath) throws IOException {
        try {
            Path jars = Files.createDirectory(folder.resolve("jars"));
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                Path jar = Path.of(entry).toAbsolutePath();
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
            copyResource("log4j2.properties", Files.createDirectory(folder.resolve("conf")));
            // The driver's class goes where Spark looks for its configuration, which is on every class path.
            Path source = copyResource(DRIVER + ".java", folder);
            String[] arguments = {"-proc:none", "-cp", classPath, "-d", folder + "/conf", source.toString()};
            if (ToolProvider.findFirst("javac").orElseThrow().run(System.err, System.err, arguments) != 0) {
                throw new IOException("the driver does not compile against this Spark");
            }
        } catch (IOException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private static Path copyResource(String name, Path target) throws IOException {
        try (InputStream content = Objects.requireNonNull(SparkHome.class.getResourceAsStream(name))) {
            Files.copy(content, target.resolve(name));
            return target.resolve(name);
        }
    }

    /// Starts a class of `org.apache.spark.deploy`, as `bin/spark-class` does.
    Process start(String program, List<String> arguments, ProcessBuilder.Redirect output) throws IOException {
        List<String> launcher = new ArrayList<>(List.of(
                Machine.java(),
                "-cp",
                folder + "/jars/*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy." + program));
        launcher.addAll(arguments);
        String printed;
        try (InputStream words = process(launcher).start().getInputStream()) {
            printed = new String(words.readAllBytes(), StandardCharsets.UTF_8);
        }
        // The command follows a line that holds only the separator of its words.
        int start = printed.indexOf("\0\n");
        if (start < 0) {
            throw new IOException("Spark's launcher gave no command: " + printed);
        }
        return process(List.of(printed.substring(start + 2).split("\0", 0)))
                .redirectOutput(output)
                .start();
    }

    private ProcessBuilder process(List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeIf(name -> name.startsWith("SPARK_"));
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "SPARK_HOME",
                        folder.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_DIRS",
                        folder + "/local",
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME",
                        "localhost",
                        "SPARK_MASTER_OPTS",
                        "-Dspark.master.rest.enabled=false"));
        return builder;
    }

    /// Ends a process that was started here, and those that it started.
    static void stop(Process process) {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroyForcibly);
        family.forEach(member -> member.onExit().join());
    }

    @Override
    public void close() throws IOException {
        Machine.deleteTree(folder);
    }
}
