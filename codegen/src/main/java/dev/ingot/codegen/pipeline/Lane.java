package dev.ingot.codegen.pipeline;

import dev.ingot.runtime.exec.Progress;

/// One thread's end of a sink, which it keeps through all the pipelines that feed the sink.
/// The methods mean what those of [BatchSink.Writer] do.
public interface Lane {
    Lane NONE = new Lane() {};

    default void beginMorsel(int position) {}

    default void endMorsel() {}

    default Progress demand() {
        return Progress.MORE;
    }

    default void finish() {}
}
