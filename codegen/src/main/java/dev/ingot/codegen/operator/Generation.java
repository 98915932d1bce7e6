package dev.ingot.codegen.operator;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Parts;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.Feed;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Generator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import java.util.List;

/// Pairs each row with every element of its collection, a bounded batch at a time. Generated code reads, for each pair,
/// the row's position and the element's index, and then the element where it lies.
public final class Generation extends Feed {
    /// The index that stands for the row of NULLs of an outer generator.
    private static final int NONE = -1;

    private static final int SHORT_RUN = 8;
    private static final long BOTH_HALVES = 1L << Integer.SIZE | 1;

    public final long parents;
    public final long indexes;

    private final int capacity;
    private final boolean outer;
    private long rows;
    private long rowsEnd;
    private long sizes;
    private int position;
    private int next;
    private int end;

    private Generation(Workspace workspace, boolean outer) {
        this.outer = outer;
        parents = workspace.batchBuffer(Integer.BYTES);
        indexes = workspace.batchBuffer(Integer.BYTES);
        capacity = workspace.resources().batchRows();
        selection = Selections.IDENTITY;
    }

    public static void apply(PipelineBuilder pipeline, Generator generator) {
        Step step = pipeline.step("collections");
        Row row = step.row();
        SqlValue collection = row.evaluate(generator.collection());
        boolean isMap = generator.parts().size() == 2;
        Code sizes = pipeline.program().batchBuffer(Integer.BYTES);
        Code size = Code.call(isMap ? PackedMap.class : PackedArray.class, "count", collection.first());
        Storage.put(
                row.block(),
                Encoding.INT32,
                step.slot(sizes, Integer.BYTES),
                collection.isNull().choose(Code.ofInt(0), size));
        Attribute stored = pipeline.remember(step, List.of(collection)).getFirst();

        Code feed = pipeline.feed(Generation.class, workspace -> new Generation(workspace, generator.outer()));
        pipeline.batch().run(feed.invoke("begin", pipeline.selection(), pipeline.count(), sizes));
        pipeline.multiply(feed, Integer.MAX_VALUE, feed.member("parents"));

        int frame = pipeline.frame();
        Shape counted =
                Shape.integer(Primitive.INT, new Range(0, Integer.MAX_VALUE)).orNull(generator.outer());
        pipeline.columns().bind(generator.position(), new ColumnReader(counted, pair -> {
            Code slot = pair.invariant("indexes", feed.member("indexes"))
                    .element(pipeline.position(pair, frame), Integer.BYTES);
            Code index = pair.block().let("index", Storage.integer(Encoding.INT32, slot));
            Code isNull = generator.outer() ? index.isEqualTo(Code.ofInt(NONE)) : Code.FALSE;
            return new SqlValue(counted, isNull, isNull.choose(Code.ofLong(0), index));
        }));
        for (Attribute part : generator.parts()) {
            Shape any = Shape.of(part.type()).orNull(true);
            Shape shape = collection.shape().stable() ? any.asStable() : any;
            String side = part.equals(generator.parts().getFirst()) ? "keys" : "values";
            pipeline.columns().bind(part, new ColumnReader(shape, pair -> {
                SqlValue index = pair.evaluate(generator.position());
                ValueVariable element = new ValueVariable(pair.block(), shape);
                Row present = pair.when(index.isNotNull());
                Code address = present.evaluate(stored).first();
                Code array = isMap ? Code.call(PackedMap.class, side, address) : address;
                element.assign(
                        present.block(),
                        Parts.Elements.of(present, array, shape)
                                .at(present, index.first().to(int.class)));
                return element.value();
            }));
        }
    }

    /// Starts on a batch of rows; `collectionSizes` has the size of each position's collection.
    public void begin(long selected, int rowCount, long collectionSizes) {
        rows = selected;
        rowsEnd = selected + (long) rowCount * Integer.BYTES;
        sizes = collectionSizes;
        next = end;
    }

    @Override
    public boolean advance() {
        int pairs = 0;
        while (pairs < capacity && (next < end || nextRow())) {
            int run = Math.min(capacity - pairs, end - next);
            if (run <= SHORT_RUN && capacity - pairs >= SHORT_RUN && next != NONE) {
                writeShortRun(pairs);
            } else {
                for (int step = 0; step < run; step++) {
                    Memory.putInt(parents + ((long) (pairs + step) << 2), position);
                    Memory.putInt(indexes + ((long) (pairs + step) << 2), next + step);
                }
            }
            pairs += run;
            next += run;
        }
        count = pairs;
        return pairs > 0;
    }

    /// A loop of constant length is unrolled, and has no exit to mispredict. The next run overwrites the excess.
    private void writeShortRun(int at) {
        long firstParent = parents + ((long) at << 2);
        long firstIndex = indexes + ((long) at << 2);
        long twoParents = position * BOTH_HALVES;
        long twoIndexes = next * BOTH_HALVES + (1L << Integer.SIZE);
        for (int step = 0; step < SHORT_RUN; step += 2) {
            Memory.putLong(firstParent + ((long) step << 2), twoParents);
            Memory.putLong(firstIndex + ((long) step << 2), twoIndexes + step * BOTH_HALVES);
        }
    }

    private boolean nextRow() {
        if (rows == rowsEnd) {
            return false;
        }
        position = Memory.getInt(rows);
        rows += Integer.BYTES;
        end = Memory.getInt(sizes + ((long) position << 2));
        next = outer && end == 0 ? NONE : 0;
        return true;
    }
}
