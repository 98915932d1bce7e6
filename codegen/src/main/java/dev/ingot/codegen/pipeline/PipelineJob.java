package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs the pipelines that feed one sink. Each thread takes morsels from the first that still has some.
public final class PipelineJob {
    /// @param awaited how many morsels, from the job's first on, must have finished before any of these starts
    private record Morsels(
            Pipeline pipeline, CompiledClass compiled, int first, int count, int firstPosition, int awaited) {}

    private final List<Morsels> pipelines = new ArrayList<>();
    private final Supplier<? extends Lane> lanes;
    private final QueryResources resources;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final SoloStart solo;
    private int total;
    private volatile boolean satisfied;
    private volatile boolean someoneWaits;
    private volatile @Nullable Job job;

    private PipelineJob(
            List<Pipeline> all, ClassCache cache, Supplier<? extends Lane> lanes, QueryResources resources) {
        this.lanes = lanes;
        this.resources = resources;
        List<Pipeline> busy = all.stream()
                .filter(pipeline -> pipeline.source().morselCount() > 0)
                .toList();
        CompiledClass[] classes = new CompiledClass[busy.size()];
        resources.forEach(
                classes.length, index -> classes[index] = busy.get(index).prepare(cache));
        solo = new SoloStart(
                Arrays.stream(classes).filter(CompiledClass::claimFirstRun).count() > 0);
        int position = 0;
        int awaited = 0;
        for (int index = 0; index < classes.length; index++) {
            Pipeline pipeline = busy.get(index);
            int count = pipeline.source().morselCount();
            awaited = pipeline.waitsForEarlier() ? total : awaited;
            pipelines.add(new Morsels(pipeline, classes[index], total, count, position, awaited));
            total += count;
            position += pipeline.feedsSink() ? count : 0;
        }
    }

    /// Compiles the pipelines and starts them. `lanes` is called once for each thread that gets any work.
    public static Job start(
            List<Pipeline> pipelines, ClassCache cache, Supplier<? extends Lane> lanes, QueryResources resources) {
        PipelineJob run = new PipelineJob(pipelines, cache, lanes, resources);
        List<Task> tasks = new ArrayList<>();
        for (int i = Math.min(resources.threads(), run.total); i > 0; i--) {
            tasks.add(run.new Runner());
        }
        Job job = resources.start(tasks);
        run.job = job;
        run.wakeWaiters();
        return job;
    }

    private void wakeWaiters() {
        Job started = job;
        if (someoneWaits && started != null) {
            someoneWaits = false;
            started.wake();
        }
    }

    private final class Runner implements Task {
        private static final int NO_MORSEL = -1;

        private @Nullable Lane lane;
        private @Nullable PipelineWorker worker;
        private int current;
        private int morsel = NO_MORSEL;
        private boolean opened;

        @Override
        public Progress step() {
            if (!solo.isOver()) {
                someoneWaits = true;
                if (solo.holdsBack(this)) {
                    return Progress.BLOCKED;
                }
            }
            if (morsel == NO_MORSEL && !claim()) {
                return finish();
            }
            Morsels morsels = pipelines.get(current);
            if (!opened && mustWait(morsels)) {
                return satisfied ? finish() : Progress.BLOCKED;
            }
            long started = System.nanoTime();
            Progress progress = advance(morsels);
            morsels.pipeline().addStep(started);
            return progress;
        }

        /// Runs a batch of the claimed morsel, or ends the morsel.
        private Progress advance(Morsels morsels) {
            if (lane == null) {
                lane = lanes.get();
            }
            if (worker == null) {
                worker = new PipelineWorker(morsels.pipeline(), morsels.compiled(), lane, resources);
            }
            Lane sink = morsels.pipeline().feedsSink() ? lane : Lane.NONE;
            if (!opened) {
                int position = morsels.firstPosition() + morsel - morsels.first();
                sink.beginMorsel(position);
                worker.open(morsel - morsels.first(), position);
                opened = true;
            }
            Progress demand = sink.demand();
            if (demand == Progress.BLOCKED || (demand == Progress.MORE && worker.runBatch())) {
                return demand;
            }
            sink.endMorsel();
            if (demand == Progress.DONE) {
                satisfied = true;
            }
            morsel = NO_MORSEL;
            opened = false;
            morsels.pipeline().endMorsel();
            finished.incrementAndGet();
            solo.afterMorsel(worker.generatedNanos());
            wakeWaiters();
            return Progress.MORE;
        }

        private boolean claim() {
            int next = satisfied ? total : taken.getAndIncrement();
            if (next >= total) {
                return false;
            }
            while (next
                    >= pipelines.get(current).first() + pipelines.get(current).count()) {
                closeWorker();
                current++;
            }
            morsel = next;
            return true;
        }

        /// The pipelines after one that waits wait too, or their morsels would be counted among those before it.
        private boolean mustWait(Morsels morsels) {
            if (morsels.awaited() == 0) {
                return false;
            }
            someoneWaits = true;
            return finished.get() < morsels.awaited();
        }

        private Progress finish() {
            solo.end();
            wakeWaiters();
            closeWorker();
            if (lane != null) {
                lane.finish();
            }
            return Progress.DONE;
        }

        private void closeWorker() {
            if (worker != null) {
                worker.close();
                worker = null;
            }
        }
    }
}
