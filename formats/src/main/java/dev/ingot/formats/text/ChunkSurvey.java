package dev.ingot.formats.text;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Surveys a file in parallel, although a record's start cannot be told from the bytes around it.
///
/// Each thread guesses where the first record of its chunk starts. A guess is right if the chunk before ended there;
/// otherwise the chunk is surveyed again from the true place. Only then does a fault count as the file's.
public final class ChunkSurvey<F> {
    /// The most bytes of one record.
    public static final int LONGEST_RECORD = 1 << 28;

    private static final int SMALLEST_CHUNK = 1 << 16;
    /// A chunk and its index stay in the processor's second-level cache.
    private static final int LARGEST_CHUNK = 1 << 18;
    private static final int CHUNKS_PER_THREAD = 4;
    /// How many chunks' findings may wait to be merged, for each thread.
    private static final int WAVE = 64;
    private static final int CONTEXT = 256;
    private static final int FIRST_OVERHANG = 1 << 12;
    private static final int GUESSED_OVERHANG = 1 << 20;
    private static final int PROBE = 512;
    private static final int MOST_PROBES = 1024;
    private static final int MOST_GUESSES = 4;

    private record Found<F>(Chunk chunk, F findings) {}

    private final InputFile file;
    private final long first;
    private final int chunkBytes;

    private ChunkSurvey(InputFile file, long first, int threads) {
        this.file = file;
        this.first = first;
        this.chunkBytes =
                Math.clamp(file.length() / ((long) threads * CHUNKS_PER_THREAD), SMALLEST_CHUNK, LARGEST_CHUNK);
    }

    /// Surveys the records from the offset `first` on, and gives each chunk's findings to `merge` in the file's order.
    public static <F> List<Chunk> run(
            InputFile file,
            long first,
            Function<Allocator, Surveyor<F>> surveyors,
            Consumer<F> merge,
            QueryResources resources) {
        ChunkSurvey<F> survey = new ChunkSurvey<>(file, first, resources.threads());
        List<ChunkSurvey<F>.Worker> workers = new ArrayList<>();
        try (Allocator allocator = resources.allocator().child()) {
            for (int thread = 0; thread < resources.threads(); thread++) {
                workers.add(survey.new Worker(new Window(allocator), surveyors.apply(allocator)));
            }
            return survey.run(workers, merge, resources);
        } finally {
            workers.forEach(worker -> worker.window.close());
        }
    }

    /// Surveys several files: side by side if there are enough to keep the threads busy, otherwise each in parallel.
    public static <T> List<T> ofEach(
            List<InputFile> files, BiFunction<InputFile, QueryResources, T> survey, QueryResources resources) {
        long bytes = files.stream().mapToLong(InputFile::length).sum();
        QueryResources serial = resources.alone();
        Predicate<InputFile> isSmall = file -> file.length() < bytes / ((long) CHUNKS_PER_THREAD * resources.threads());
        Map<Integer, T> small = new ConcurrentHashMap<>();
        resources.forEach(files.size(), index -> {
            if (isSmall.test(files.get(index))) {
                small.put(index, survey.apply(files.get(index), serial));
            }
        });
        return IntStream.range(0, files.size())
                .mapToObj(index -> Objects.requireNonNullElseGet(
                        small.get(index), () -> survey.apply(files.get(index), resources)))
                .toList();
    }

    private List<Chunk> run(List<Worker> workers, Consumer<F> merge, QueryResources resources) {
        List<Chunk> chunks = new ArrayList<>();
        long count = Math.ceilDiv(file.length() - first, chunkBytes);
        long next = first;
        for (long wave = 0; wave < count; wave += (long) WAVE * workers.size()) {
            int size = (int) Math.min(count - wave, (long) WAVE * workers.size());
            Map<Long, Found<F>> guesses = guess(workers, wave, size, resources);
            for (long index = wave; index < wave + size; index++) {
                if (next >= limit(index)) {
                    continue;
                }
                resources.cancellation().check();
                Found<F> found = guesses.get(index);
                if (found == null || found.chunk().start() != next) {
                    found = workers.getFirst().surveyFrom(next, limit(index));
                }
                merge.accept(found.findings());
                if (found.chunk().rows() > 0) {
                    chunks.add(found.chunk());
                }
                next = found.chunk().end();
            }
        }
        return chunks;
    }

    private Map<Long, Found<F>> guess(List<Worker> workers, long wave, int size, QueryResources resources) {
        Map<Long, Found<F>> guesses = new ConcurrentHashMap<>();
        if (size > 1 && workers.size() > 1) {
            Queue<Worker> idle = new ConcurrentLinkedQueue<>(workers);
            resources.forEach(size, index -> {
                Worker worker = idle.remove();

                Found<F> found = worker.guess(wave + index);
                if (found != null) {
                    guesses.put(wave + index, found);
                }
                idle.add(worker);
            });
        }
        return guesses;
    }

    private long limit(long chunk) {
        return Math.min(first + (chunk + 1) * chunkBytes, file.length());
    }

    private final class Worker {
        private final Window window;
        private final Surveyor<F> surveyor;
        private int overhang = FIRST_OVERHANG;

        Worker(Window window, Surveyor<F> surveyor) {
            this.window = window;
            this.surveyor = surveyor;
        }

        /// Most wrong starts fail within a few records, so a short probe comes before the whole chunk.
        @Nullable
        Found<F> guess(long chunk) {
            long from = first + chunk * chunkBytes;
            long limit = limit(chunk);
            window.load(file, from - CONTEXT, limit + overhang);
            int end = window.position(limit);
            int start = chunk == 0 ? window.position(from) : surveyor.guessStart(window, window.position(from));
            for (int probes = 0, guesses = 0; start < end && probes < MOST_PROBES && guesses < MOST_GUESSES; probes++) {
                try {
                    surveyor.survey(window, start, Math.min(end, start + PROBE));
                    guesses++;
                    return survey(start, limit, GUESSED_OVERHANG);
                } catch (Malformed fault) {
                    start = surveyor.guessStart(window, Math.max(start + 1, fault.position()));
                }
            }
            return null;
        }

        Found<F> surveyFrom(long start, long limit) {
            window.load(file, start - CONTEXT, limit + overhang);
            try {
                Found<F> found = survey(window.position(start), limit, LONGEST_RECORD);
                if (found == null) {
                    throw new Malformed(
                            window.position(limit),
                            "a record is longer than " + (LONGEST_RECORD >> 20) + " MB",
                            "a quote or a bracket may have been left open");
                }
                return found;
            } catch (Malformed fault) {
                throw window.locate(fault);
            }
        }

        /// Widens the window until it holds the last record.
        private @Nullable Found<F> survey(int start, long limit, int mostOverhang) {
            for (long reach = overhang; ; ) {
                Surveyor.Surveyed<F> surveyed = surveyor.survey(window, start, window.position(limit));
                if (surveyed != null) {
                    window.requireUtf8(start, surveyed.end());
                    overhang = Math.clamp(2L * (surveyed.end() - window.position(limit)), overhang, LARGEST_CHUNK);
                    return new Found<>(
                            new Chunk(window.offset() + start, window.offset() + surveyed.end(), surveyed.rows()),
                            surveyed.findings());
                }
                if (reach >= mostOverhang) {
                    return null;
                }
                reach = Math.min(8 * reach, mostOverhang);
                window.load(file, window.offset(), limit + reach);
            }
        }
    }
}
