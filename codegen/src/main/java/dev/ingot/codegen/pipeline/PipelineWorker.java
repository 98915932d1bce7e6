package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.program.GeneratedCode;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.List;

/// One thread's instance of a pipeline: the generated code, its feeds, and how far each has got.
public final class PipelineWorker implements AutoCloseable {
    private final Pipeline pipeline;
    private final Allocator scratch;
    private final List<Feed> feeds = new ArrayList<>();
    private final GeneratedCode code;
    private final RowCounter rowOrder;
    private final long started = System.nanoTime();
    private int segment;
    private long rows;
    private long generatedNanos;

    PipelineWorker(Pipeline pipeline, CompiledClass compiled, Lane lane, QueryResources resources) {
        this.pipeline = pipeline;
        scratch = resources.allocator().child();
        Workspace workspace = new Workspace(resources.withAllocator(scratch));
        workspace.put(PipelineWorker.class, this);
        workspace.put(Lane.class, lane);
        rowOrder = workspace.rows();
        code = pipeline.program().instantiate(compiled, workspace);
    }

    public void countRows(int count) {
        rows += count;
    }

    long generatedNanos() {
        return generatedNanos;
    }

    void addFeed(Feed feed) {
        feeds.add(feed);
    }

    /// @param position the morsel's place among those of all pipelines that feed the sink
    void open(int morsel, int position) {
        rowOrder.beginMorsel(position);
        ((Source.MorselFeed) feeds.getFirst()).open(morsel);
        segment = 0;
    }

    /// Runs one batch through the last segment that has one waiting, or says that the morsel is over.
    boolean runBatch() {
        while (!feeds.get(segment).advance()) {
            if (segment == 0) {
                return false;
            }
            segment--;
        }
        long before = System.nanoTime();
        code.run(segment);
        generatedNanos += System.nanoTime() - before;
        segment = Math.min(segment + 1, feeds.size() - 1);
        return true;
    }

    @Override
    public void close() {
        pipeline.addWork(rows, started, System.nanoTime());
        scratch.close();
    }
}
