package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFlag;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.stage.RowStage;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.value.Shape;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.hash.DenseJoinTable;
import dev.ingot.runtime.hash.HashJoinTable;
import dev.ingot.runtime.hash.JoinRows;
import dev.ingot.runtime.hash.JoinTable;
import dev.ingot.runtime.hash.KeySets;
import dev.ingot.runtime.hash.SortedJoinTable;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.vector.Encoding;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A join's build side: its rows, and the table over them. Until it is probed it is a stage like any other, which a
/// new plan may scan instead.
public final class JoinBuild implements Stage {
    private static final int INDEX_BYTES_PER_ROW = 12;

    /// What the rows' layout and table depend on.
    private record Purpose(
            List<Expr> keys, List<Boolean> nullSafe, JoinKind kind, JoinStrategy strategy, boolean hasResidual) {
        Purpose(PhysicalJoin join) {
            this(
                    Lists.map(join.keys(), JoinKey::build),
                    Lists.map(join.keys(), JoinKey::nullSafe),
                    join.kind(),
                    join.strategy(),
                    !join.residual().equals(Literal.TRUE));
        }
    }

    private final Purpose purpose;
    private final int number;
    private final PipelineGroup group;
    private final QueryResources resources;
    private final List<Attribute> output;
    private final KeyWords words;
    private final Map<Expr, RowField> fields = new LinkedHashMap<>();
    private final @Nullable Attribute keyInWord;
    private final @Nullable RowFlag matched;
    private final JoinRows rows;
    private final Map<Integer, KeySet> keySets = new HashMap<>();
    private @Nullable JoinTable table;
    private long probes;

    /// Runs the pipelines of the join's build side.
    public JoinBuild(PhysicalJoin join, int number, PipelineGroup group, List<PipelineBuilder> inputs) {
        this.purpose = new Purpose(join);
        this.number = number;
        this.group = group;
        this.resources = group.resources();
        this.output = join.build().output();
        JoinKind kind = join.kind();
        words = new KeyWords(join.keys(), Lists.map(purpose.keys(), key -> PipelineBuilder.shape(inputs, key)));
        boolean chained = kind.outputsBuild() || purpose.hasResidual() || !words.isExact();
        RowFormat format = new RowFormat(JoinRows.headerBytes(chained));

        // Where every row that is read has matched, the probe side's key stands in for this side's.
        boolean onlyMatchesAreRead =
                kind == JoinKind.INNER || (!kind.outputsBuild() && kind != JoinKind.NULL_AWARE_ANTI);
        keyInWord = words.isIdentity() && onlyMatchesAreRead && purpose.keys().getFirst() instanceof Attribute key
                ? key
                : null;
        for (Expr stored : Lists.<Expr>concat(output, words.isIdentity() ? List.of() : purpose.keys())) {
            Shape shape = PipelineBuilder.shape(inputs, stored).asStable().unordered();
            fields.computeIfAbsent(
                    stored,
                    _ -> stored.equals(keyInWord)
                            ? new RowField(shape.with(Shape.Nulls.NEVER), Encoding.INT64, 0, null)
                            : format.add(shape));
        }
        matched = JoinKinds.tracksMatches(kind) ? format.addFlag() : null;

        boolean needsNullKeys = JoinKinds.givesUnmatchedBuildRows(kind) || kind == JoinKind.NULL_AWARE_ANTI;
        for (PipelineBuilder input : inputs) {
            input.describe("Build " + name());
            RowWriter.apply(
                    input,
                    words,
                    purpose.keys(),
                    format.stride(),
                    needsNullKeys ? RowWriter.Unmatchable.SET_ASIDE : RowWriter.Unmatchable.DROP,
                    this::writePayload);
        }
        List<RowWriter> lanes = group.run(
                () -> new RowWriter(resources.allocator(), format.stride()),
                join.build().estimatedRows());
        rows = new JoinRows(
                RowWriter.pages(lanes, RowWriter::keyed),
                RowWriter.pages(lanes, RowWriter::unkeyed),
                chained,
                format.payloadBytes());
    }

    public int number() {
        return number;
    }

    /// What pipelines call the join.
    public String name() {
        return "join #" + number;
    }

    /// Whether the rows are laid out as `join` needs them.
    public boolean serves(PhysicalJoin join) {
        return purpose.equals(new Purpose(join));
    }

    /// The memory that the table is still to take. Most tables copy the rows.
    public long indexBytes() {
        return table == null ? RowPage.countRows(rows.keyed()) * (rows.stride() + INDEX_BYTES_PER_ROW) : 0;
    }

    /// Builds the table, unless that has been done.
    ///
    /// @param expectedProbes about how many rows will be tested against the keys, by the join or by scans below it
    public void index(long expectedProbes) {
        if (table == null) {
            probes = expectedProbes;
            table = group.runner()
                    .finish(
                            "Index " + name(),
                            resources.allocator(),
                            () -> switch (purpose.strategy()) {
                                case BROADCAST_HASH, NESTED_LOOP -> JoinTable.of(rows, probes, resources);
                                case PARTITIONED_HASH -> new HashJoinTable(rows, resources);
                                case SORT_MERGE -> new SortedJoinTable(rows, resources);
                            },
                            _ -> rows(),
                            (double) rows());
        }
    }

    /// Whether [#keySet] is exactly the keys, and a probe row that has one of them needs nothing looked up.
    public boolean isDirect() {
        boolean keysOnly = purpose.kind() == JoinKind.PROBE_SEMI && !purpose.hasResidual();
        return words.isIdentity()
                && table() instanceof DenseJoinTable
                && (keysOnly
                        || (table().isUnique()
                                && (purpose.kind() == JoinKind.INNER || purpose.kind() == JoinKind.PROBE_SEMI)));
    }

    /// Whether the join has no keys and one row, which pairs with every probe row or is kept from it by a condition.
    public boolean isScalar() {
        JoinKind kind = purpose.kind();
        return purpose.keys().isEmpty()
                && rows() == 1
                && (kind == JoinKind.INNER || (kind == JoinKind.SINGLE && !purpose.hasResidual()));
    }

    /// The values of one integer key.
    public synchronized KeySet keySet(int key) {
        return keySets.computeIfAbsent(key, _ -> {
            RowField field = fields.get(purpose.keys().get(key));
            IntegerField place = words.isIdentity() || field == null
                    ? IntegerField.WORD
                    : new IntegerField(field.offset(), field.encoding().width());
            return KeySets.of(table(), place, rows.keyed(), probes, resources);
        });
    }

    @Override
    public long rows() {
        return RowPage.countRows(rows.keyed()) + RowPage.countRows(rows.unkeyed());
    }

    @Override
    public PipelineBuilder scan(PipelineGroup reader, String description, List<Attribute> columns) {
        return new RowStage(
                        Lists.concat(rows.keyed(), rows.unkeyed()),
                        Lists.map(columns, this::field),
                        resources.allocator())
                .scan(reader, description, columns);
    }

    @Override
    public void rewind() {
        RowFlag flag = matched;
        if (flag != null && table != null) {
            RowPage.forEach(table.rows(), resources, page -> {
                for (long row = page.address(); row < page.end(); row += page.stride()) {
                    Memory.putByte(row + flag.offset(), (byte) 0);
                }
            });
        }
    }

    @Override
    public void release() {
        resources.allocator().close();
    }

    JoinTable table() {
        return Objects.requireNonNull(table);
    }

    /// The row of a build side that [#isScalar].
    long onlyRow() {
        return RowPage.shares(table().rows(), 1).getFirst().getFirst().address();
    }

    JoinRows joinRows() {
        return rows;
    }

    KeyWords words() {
        return words;
    }

    public List<Attribute> output() {
        return output;
    }

    /// Where each column of the [#output()] lies in a row.
    Map<Attribute, RowField> outputFields() {
        Map<Attribute, RowField> columns = new HashMap<>();
        output.forEach(column -> columns.put(column, field(column)));
        return columns;
    }

    RowField field(Expr stored) {
        return Objects.requireNonNull(fields.get(stored));
    }

    /// Whether an attribute is not in the payload, because it equals the probe side's key.
    boolean isKeyWord(Attribute attribute) {
        return attribute.equals(keyInWord);
    }

    RowFlag matched() {
        return Objects.requireNonNull(matched);
    }

    /// A row in which every field is NULL or zero, to read in place of a missing match.
    long blankRow() {
        return resources.allocator().allocateZeroed(rows.stride());
    }

    private void writePayload(Row row, Code address) {
        fields.forEach((stored, field) -> {
            if (!stored.equals(keyInWord)) {
                field.keep(row, address, row.evaluate(stored));
            }
        });
        if (matched != null) {
            matched.set(row.block(), address, Code.FALSE);
        }
    }
}
