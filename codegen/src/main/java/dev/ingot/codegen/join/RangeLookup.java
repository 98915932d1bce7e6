package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.scan.RowInput;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.Support;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.Inequality;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.hash.JoinRows;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.range.RangeIndex;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.sort.RowColumn;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.sort.Sorter;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Narrows a probe row's candidates by the join's inequalities, in place of the whole chain of its key. The condition
/// is still tested on each, so an operand that fails here decides nothing and raises no error.
final class RangeLookup {
    private static final int SAMPLED_CHAINS = 256;

    /// A value in its general form, which is NULL if computing it failed.
    private record Attempt(SqlValue value, Code failed) {}

    private final List<Inequality> inequalities;
    private final List<Encoding> encodings;
    private final RangeIndex index;

    private RangeLookup(PhysicalJoin join, List<Inequality> inequalities, JoinBuild build, PipelineGroup reader) {
        this.inequalities = inequalities;
        PipelineGroup group = reader.runner().newGroup();

        PipelineBuilder pipeline =
                RowInput.open(group, "Rows of " + build.name(), build.table().rows(), build.outputFields());
        pipeline.describe("Index ranges");
        List<Expr> values = new ArrayList<>(operands(pipeline));
        int entry = values.size();
        values.add(word(pipeline, row -> RowInput.address(pipeline, row)));
        List<SortKey> keys = new ArrayList<>();
        boolean keyed = !join.keys().isEmpty();
        if (keyed) {
            keys.add(new SortKey(values.size(), true, true));
            values.add(word(pipeline, row -> Storage.word(RowInput.address(pipeline, row))));
        }
        keys.add(new SortKey(
                0, RangeIndex.Test.favoursLess(inequalities.getFirst().op()), true));
        Output output = Output.apply(List.of(pipeline), values);
        Sorter sorter = new Sorter(output.formats(), keys, group.resources());
        output.runInto(sorter, group, (double) build.rows());
        Allocator memory = reader.resources().allocator();
        RowPage rows = group.runner()
                .finish(
                        "Sort ranges of " + build.name(),
                        memory,
                        () -> sorter.finishAsRows(memory),
                        RowPage::rows,
                        (double) build.rows());
        IntFunction<RowColumn> column = position -> RowColumn.of(rows, sorter.layout(), position);
        encodings = Lists.map(Lists.indexes(entry), sorter.layout()::encoding);
        index = new RangeIndex(
                (int) rows.rows(),
                column.apply(entry),
                keyed ? column.apply(entry + 1) : null,
                Lists.map(
                        Lists.indexes(entry),
                        i -> new RangeIndex.Test(
                                column.apply(i), inequalities.get(i).op())),
                memory);
    }

    /// Indexes the build side, if the join has inequalities and its chains are long enough to gain by it.
    static @Nullable RangeLookup of(PhysicalJoin join, JoinBuild build, PipelineGroup reader) {
        if (build.table().isUnique() || build.rows() >= Integer.MAX_VALUE) {
            return null;
        }
        List<Inequality> inequalities = Inequality.of(join);
        return inequalities.isEmpty() || !hasLongChains(build.table().rows())
                ? null
                : new RangeLookup(join, inequalities, build, reader);
    }

    RangeIndex index() {
        return index;
    }

    /// Starts a row's search in `slot`, and gives its first candidate or 0.
    Code first(Row row, Code sameKey, Code slot) {
        for (int i = 0; i < inequalities.size(); i++) {
            Attempt limit = attempt(row, inequalities.get(i).probe());
            Code address = slot.plus(i * RangeIndex.LIMIT_BYTES);
            Storage.store(row.block(), encodings.get(i), address, limit.value());
            Code state = limit.value().isNull().choose(Code.ofInt(RangeIndex.NULL), Code.ofInt(RangeIndex.KNOWN));
            Storage.put(
                    row.block(),
                    Encoding.INT8,
                    address.plus(RangeIndex.STATE_OFFSET),
                    limit.failed().choose(Code.ofInt(RangeIndex.UNKNOWN), state));
        }
        return index(row).invoke("first", sameKey, slot);
    }

    Code next(Row row, Code slot) {
        return index(row).invoke("next", slot);
    }

    private Code index(Row row) {
        return row.invariant("ranges", row.program().constant(RangeIndex.class, index));
    }

    /// The build side's operands, without the rows in which one is NULL and so matches nothing.
    private List<Attribute> operands(PipelineBuilder pipeline) {
        Step step = pipeline.step("bounds");
        List<Attempt> attempts = Lists.map(inequalities, inequality -> attempt(step.row(), inequality.build()));
        List<Attribute> operands = pipeline.remember(step, Lists.map(attempts, Attempt::value));
        Code mayMatch = Code.TRUE;
        for (Attempt attempt : attempts) {
            mayMatch = mayMatch.and(attempt.failed().or(attempt.value().isNotNull()));
        }
        step.keepIf(mayMatch);
        return operands;
    }

    private static Attempt attempt(Row row, Expr operand) {
        Shape shape = row.columns().shape(operand).general().with(Shape.Nulls.SOMETIMES);
        ValueVariable value = new ValueVariable(row.block(), shape);
        Variable failed = row.block().declare("failed", Code.TRUE);
        Block tried =
                row.block().attempt(QueryException.class, error -> Code.call(Support.class, "forgiveBadData", error));
        value.assign(tried, row.in(tried).evaluate(operand, shape));
        tried.assign(failed, Code.FALSE);
        return new Attempt(value.value(), failed);
    }

    private static Attribute word(PipelineBuilder pipeline, Function<Row, Code> read) {
        Shape shape = Shape.of(Primitive.BIGINT);
        return pipeline.columns().add(new ColumnReader(shape, row -> new SqlValue(shape, Code.FALSE, read.apply(row))));
    }

    /// Follows the chains of evenly spaced rows. A key counts by its number of rows, as it does in the join's cost.
    private static boolean hasLongChains(List<RowPage> pages) {
        long rows = RowPage.countRows(pages);
        List<List<RowPage>> shares = RowPage.shares(pages, Math.max(1, rows / SAMPLED_CHAINS));
        long links = (long) shares.size() * Inequality.CANDIDATES_WORTH_A_SEARCH / 2;
        for (List<RowPage> share : shares) {
            for (long row = share.getFirst().address(); row != 0; row = Memory.getLong(row + JoinRows.NEXT_OFFSET)) {
                if (--links < 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
