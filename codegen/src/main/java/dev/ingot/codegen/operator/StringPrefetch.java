package dev.ingot.codegen.operator;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;
import java.util.function.Function;

/// A step that brings the string keys of a batch's candidate rows into cache. The loop that compares them is too long
/// for its cache misses to overlap.
public final class StringPrefetch {
    /// The strings of fewer rows than this stay in cache by themselves.
    private static final long UNCACHED_ROWS = 1 << 14;

    private StringPrefetch() {}

    /// Adds the step if any of `keys` is a string and the table has enough rows to need it.
    public static void apply(
            PipelineBuilder pipeline, List<RowField> keys, double tableRows, Function<Step, Code> candidate) {
        List<RowField> strings = Lists.filter(keys, key -> key.shape().form() == Form.BYTES);
        if (strings.isEmpty() || tableRows < UNCACHED_ROWS) {
            return;
        }
        Step step = pipeline.step("prefetch");
        Block block = step.row().block();
        Variable seen = step.before().declare("seen", Code.ofLong(0));
        Code address = block.let("candidate", candidate.apply(step));
        for (RowField field : strings) {
            SqlValue text = field.read(step.row(), address);
            Code hasBytes = text.isNotNull().and(text.second().isNotZero());
            block.assign(seen, seen.or(hasBytes.choose(Storage.integer(Encoding.INT8, text.first()), Code.ofLong(0))));
        }
        // The JIT drops loads whose result goes nowhere.
        step.after().assign(pipeline.program().code().field("prefetched", long.class), seen);
    }
}
