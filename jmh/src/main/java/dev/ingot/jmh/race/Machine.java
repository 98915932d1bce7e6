package dev.ingot.jmh.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// What suites need of the operating system.
public final class Machine {
    private static final Path STATUS = Path.of("/proc/self/status");

    private Machine() {}

    /// The command that starts a JVM like this one.
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /// This process's resident memory, where the system tells.
    public static OptionalLong residentBytes() {
        return statusBytes("VmRSS:");
    }

    public static OptionalLong peakResidentBytes() {
        return statusBytes("VmHWM:");
    }

    /// Removes a folder with all that it holds. Links are not followed.
    public static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    private static OptionalLong statusBytes(String label) {
        try (Stream<String> status = Files.lines(STATUS)) {
            return status.filter(line -> line.startsWith(label))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .findFirst();
        } catch (IOException _) {
            return OptionalLong.empty();
        }
    }
}
