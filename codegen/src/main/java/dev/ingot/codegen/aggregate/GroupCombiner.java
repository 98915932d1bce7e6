package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.program.GeneratedCode;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.hash.GroupMerger;
import dev.ingot.runtime.hash.HashGrouper;
import dev.ingot.runtime.memory.Allocator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Runs the generated loop that adds groups to other groups, for one thread of a merge. The loop reads the fields.
public final class GroupCombiner implements GroupMerger.Combiner {
    public long sources;
    public long targets;
    public int count;
    public @Nullable HashGrouper table;

    private final GeneratedCode code;

    private GroupCombiner(Program program, CompiledClass compiled, QueryResources resources) {
        Workspace workspace = new Workspace(resources);
        workspace.put(GroupCombiner.class, this);
        code = program.instantiate(compiled, workspace);
    }

    @Override
    public void combine(long sources, long targets, int count, @Nullable HashGrouper table) {
        this.sources = sources;
        this.targets = targets;
        this.count = count;
        this.table = table;
        code.run(0);
    }

    /// Makes combiners. The code is generated for the first, so an aggregate that needs no merge never pays for it.
    static final class Factory implements Function<Allocator, GroupMerger.Combiner> {
        private final GroupRow layout;
        private final PipelineGroup group;
        private final Program program;
        private @Nullable CompiledClass compiled;

        Factory(GroupRow layout, PipelineGroup group) {
            this.layout = layout;
            this.group = group;
            this.program = group.runner().newProgram();
        }

        @Override
        public GroupMerger.Combiner apply(Allocator scratch) {
            return new GroupCombiner(program, compiled(), group.resources().withAllocator(scratch));
        }

        private synchronized CompiledClass compiled() {
            if (compiled == null) {
                generate();
                compiled = group.runner().cache().get(program.source());
            }
            return compiled;
        }

        private void generate() {
            MethodBuilder method = program.code().entry("merge");
            Code self = method.invariant(
                    "combiner", program.object(GroupCombiner.class, workspace -> workspace.get(GroupCombiner.class)));
            Block.Loop loop = method.body().countTo(method.invariant("count", self.member("count")));
            Row row = new Row(
                    new Row.Site(program, method, new Columns(), () -> {
                        throw new IllegalStateException("merging calls no function");
                    }),
                    loop.body());
            Code source = row.block()
                    .let(
                            "source",
                            Storage.word(row.invariant("sources", self.member("sources"))
                                    .element(loop.counter(), Long.BYTES)));
            Variable target = row.block()
                    .declare(
                            "target",
                            Storage.word(row.invariant("targets", self.member("targets"))
                                    .element(loop.counter(), Long.BYTES)));
            layout.merge(row, target, source, self.member("table"));
        }
    }
}
