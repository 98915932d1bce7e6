package dev.ingot.codegen.window;

import dev.ingot.codegen.program.Workspace;
import dev.ingot.runtime.window.Partitions;
import dev.ingot.runtime.window.Places;
import dev.ingot.runtime.window.WindowFunction;
import java.util.Arrays;
import java.util.List;

/// One thread's window functions, and the words that they have worked out for the current batch.
public final class WindowBatch {
    private final Places places;
    private final List<WindowFunction> functions;
    private final long[] words;

    WindowBatch(Partitions partitions, List<WindowFunction> functions, Workspace workspace) {
        this.places = new Places(partitions, workspace.resources().batchRows());
        this.functions = functions;
        this.words = new long[functions.size()];
        Arrays.setAll(words, _ -> workspace.batchBuffer(Long.BYTES));
        workspace.put(WindowBatch.class, this);
    }

    /// Computes every function for the `count` rows from `address` on.
    public void compute(long address, int count) {
        places.moveTo(address, count);
        for (int i = 0; i < words.length; i++) {
            functions.get(i).compute(places, words[i]);
        }
    }

    long words(int function) {
        return words[function];
    }
}
