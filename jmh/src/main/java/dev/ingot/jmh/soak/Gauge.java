package dev.ingot.jmh.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.ingot.Engine;
import dev.ingot.jmh.race.Machine;
import dev.ingot.jmh.report.Median;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.ToDoubleFunction;

/// Something that must not grow while an engine works. A reading is NaN where the system does not give one.
enum Gauge {
    RESIDENT(
            "RSS MB",
            32,
            _ -> Machine.residentBytes().stream()
                    .mapToDouble(bytes -> bytes / 1e6)
                    .findAny()
                    .orElse(Double.NaN)),
    ENGINE("engine MB", 1, engine -> engine.memoryInUse() / 1e6),
    HEAP(
            "heap MB",
            4,
            _ -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6),
    METASPACE("metaspace MB", 2, _ -> poolBytes("Metaspace") / 1e6),
    CODE_CACHE("code cache MB", 8, _ -> poolBytes("Code") / 1e6),
    THREADS("threads", 1, _ -> ManagementFactory.getThreadMXBean().getThreadCount()),
    FILES(
            "files",
            1,
            _ -> ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                    ? system.getOpenFileDescriptorCount()
                    : Double.NaN);

    private static final double TOLERATED_GROWTH = 0.05;

    private final String heading;
    private final double noise;

    @SuppressWarnings("ImmutableEnumChecker") // none has any state
    private final ToDoubleFunction<Engine> reader;

    Gauge(String heading, double noise, ToDoubleFunction<Engine> reader) {
        this.heading = heading;
        this.noise = noise;
        this.reader = reader;
    }

    String heading() {
        return heading;
    }

    double read(Engine engine) {
        return reader.applyAsDouble(engine);
    }

    /// Whether the last third of the readings is above the middle third. The first is left to caches and the JIT.
    boolean grows(List<Double> readings) {
        int third = readings.size() / 3;
        int last = readings.size() - third;
        return Median.of(readings.subList(last, readings.size()))
                > Median.of(readings.subList(last - third, last)) * (1 + TOLERATED_GROWTH) + noise;
    }

    private static double poolBytes(String prefix) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().startsWith(prefix))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
