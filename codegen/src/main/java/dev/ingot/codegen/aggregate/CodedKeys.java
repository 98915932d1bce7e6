package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.scan.TableInput;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.hash.Representatives;
import dev.ingot.runtime.vector.Encoding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Group keys that depend only on scanned strings, which a batch may bring as codes although their format has none.
record CodedKeys(PipelineBuilder pipeline, List<Integer> columns) {
    static Optional<CodedKeys> of(HashAggregate node, PipelineBuilder pipeline) {
        if (!(pipeline.source() instanceof TableInput input && pipeline.isFirstSegment())
                || !Lists.all(node.keys(), key -> key.value().isDeterministic())) {
            return Optional.empty();
        }
        Set<Attribute> keyed = new LinkedHashSet<>();
        node.keys().forEach(key -> key.value().addReferencesTo(keyed));
        Set<Attribute> aggregated = new LinkedHashSet<>();
        node.calls().forEach(call -> call.operands().forEach(operand -> operand.addReferencesTo(aggregated)));
        List<Integer> columns = keyed.stream()
                .flatMap(column -> input.columnOf(column).stream())
                .filter(column -> input.format(column).encoding() == Encoding.VIEWS)
                .toList();
        // The keys' columns will be fetched for few rows, and a computed attribute might read them.
        boolean apart = aggregated.stream()
                .allMatch(column ->
                        !keyed.contains(column) && input.columnOf(column).isPresent());
        return apart && !keyed.isEmpty() && columns.size() == keyed.size()
                ? Optional.of(new CodedKeys(pipeline, columns))
                : Optional.empty();
    }

    /// Looks up groups for the batch's [Representatives] only, and returns the address of a list of every row's group.
    ///
    /// @param locating adds the steps that write the group of each selected row to `groups`
    Code locateOnce(Code groups, Runnable locating) {
        Code picker = pipeline.program()
                .object(
                        Representatives.class,
                        workspace -> new Representatives(
                                workspace.resources().allocator(),
                                workspace.resources().batchRows()));
        Code indexes = pipeline.program()
                .constant(
                        int[].class,
                        columns.stream().mapToInt(Integer::intValue).toArray());
        Code vectors = pipeline.sourceFeed().invoke("storedColumns", indexes, pipeline.selection(), pipeline.count());
        pipeline.detour(
                picker.invoke("pick", vectors, pipeline.selection(), pipeline.count()),
                picker.invoke("selection"),
                locating);
        Variable spread = pipeline.program().code().field("groups", long.class);
        pipeline.batch().assign(spread, picker.invoke("spread", groups, pipeline.count()));
        return spread;
    }
}
