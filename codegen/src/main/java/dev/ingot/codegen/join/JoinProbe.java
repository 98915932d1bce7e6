package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.operator.Filters;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.scan.RowInput;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.hash.JoinRows;
import dev.ingot.runtime.hash.JoinTable;
import dev.ingot.runtime.range.RangeIndex;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Adds a join to one pipeline of its probe side.
///
/// A loop makes the batch's key words and the table looks them all up, leaving each row's *entry*: the address of its
/// first candidate, or 0. With unique keys and nothing more to test, that is all; the build side's columns are read
/// through the entry when they are needed.
public final class JoinProbe {
    private final PhysicalJoin join;
    private final JoinKind kind;
    private final JoinBuild build;
    private final PipelineBuilder pipeline;
    private final Columns columns;
    private final boolean unique;
    private final boolean keepsUnmatched;
    private final @Nullable RangeLookup ranges;
    private final Code searches;
    private @Nullable DirectKey direct;
    private Code entries;
    private int frame;

    private JoinProbe(PhysicalJoin join, JoinBuild build, @Nullable RangeLookup ranges, PipelineBuilder pipeline) {
        this.ranges = ranges;
        searches = ranges == null ? Code.ofLong(0) : pipeline.program().batchBuffer(RangeIndex.SLOT_BYTES);
        this.join = join;
        this.kind = join.kind();
        this.build = build;
        this.pipeline = pipeline;
        columns = pipeline.columns();
        unique = build.table().isUnique();
        keepsUnmatched = JoinKinds.needsUnmatchedProbeRows(kind);
        entries = pipeline.program().batchBuffer(Long.BYTES);
        frame = pipeline.frame();
    }

    /// Adds the join to each of its probe side's pipelines, and returns those that carry its output.
    public static List<PipelineBuilder> apply(
            PhysicalJoin join, JoinBuild build, PipelineGroup group, List<PipelineBuilder> probes) {
        RangeLookup ranges = RangeLookup.of(join, build, group);
        probes.forEach(pipeline -> new JoinProbe(join, build, ranges, pipeline)
                .probe(group.resources().batchRows()));
        List<PipelineBuilder> outputs = new ArrayList<>(join.kind().outputsProbe() ? probes : List.of());
        if (JoinKinds.tracksMatches(join.kind())) {
            outputs.add(scanBuildSide(join, build, group));
        }
        return outputs;
    }

    private void probe(int batchRows) {
        pipeline.describe("Probe " + build.name());
        if (build.isScalar()) {
            Filters.apply(pipeline, bindCandidate(true));
            return;
        }
        if (kind == JoinKind.INNER
                && join.keys().isEmpty()
                && ranges == null
                && ProductFeed.suits(build.rows(), batchRows)) {
            pairWithAll();
            return;
        }
        direct = DirectKey.of(join, build, columns).orElse(null);
        if (direct != null) {
            direct.screen(pipeline);
            noteMatchedKeys();
            Filters.apply(pipeline, bindCandidate(true));
            return;
        }
        Optional<CodedKey> coded = CodedKey.of(join.keys(), build.table(), columns);
        coded.ifPresentOrElse(this::lookUpByCode, this::lookUp);
        if (!keepsUnmatched) {
            noteMatchedKeys();
        }
        if (ranges != null) {
            searchRanges(ranges);
        }
        Expr condition = bindCandidate(build.words().isExact() || (unique && coded.isPresent()));
        boolean settled =
                condition.equals(Literal.TRUE) && !JoinKinds.tracksMatches(kind) && (unique || kind != JoinKind.SINGLE);
        if (JoinKinds.givesPairs(kind) && !unique) {
            expand(condition, settled);
        } else if (unique && (kind == JoinKind.INNER || kind == JoinKind.PROBE_SEMI)) {
            Filters.apply(pipeline, condition);
        } else if (!settled) {
            walkChains(condition);
        }
        switch (kind) {
            case INNER, PROBE_SEMI, BUILD_OUTER -> {}
            case PROBE_OUTER, FULL_OUTER, SINGLE -> bindNullWhenUnmatched();
            case MARK -> columns.bind(Objects.requireNonNull(join.mark()), hasMatch());
            case PROBE_ANTI -> Filters.apply(pipeline, new Not(hasMatch()));
            case NULL_AWARE_ANTI -> Filters.apply(pipeline, isSurelyNotIn());
            case BUILD_SEMI, BUILD_ANTI -> pipeline.discardRows();
        }
    }

    private void pairWithAll() {
        Code feed = pipeline.feed(
                ProductFeed.class,
                workspace -> new ProductFeed(workspace, build.table().rows()));
        pipeline.batch().run(feed.invoke("begin", pipeline.selection(), pipeline.count()));
        continueWithPairs(feed);
        Filters.apply(pipeline, bindCandidate(true));
    }

    private void continueWithPairs(Code feed) {
        pipeline.multiply(feed, build.rows(), feed.member("parents"));
        entries = feed.member("entries");
        frame = pipeline.frame();
    }

    /// Where a word has one row only, its key is compared here too, once for each code.
    private void lookUpByCode(CodedKey coded) {
        Step step = pipeline.step("probe");
        Code entry = coded.entry(step.row(), build.words(), (row, candidate) -> {
            row.define(this, candidate);
            return unique ? row.test(equality(join.keys().getFirst())) : Code.TRUE;
        });
        Storage.putWord(step.row().block(), step.slot(entries, Long.BYTES), entry);
        if (!keepsUnmatched) {
            step.keepIf(Code.ofLong(0).minus(entry).shift(Operator.SHIFT_RIGHT_UNSIGNED, Long.SIZE - 1));
        }
    }

    private void lookUp() {
        Program program = pipeline.program();
        Code words = program.batchBuffer(Long.BYTES);
        Code found = keepsUnmatched ? program.batchBuffer(Integer.BYTES) : pipeline.survivors();
        Step step = pipeline.step("probe");
        KeyWords.Word word = build.words().compute(step.row(), Lists.map(join.keys(), JoinKey::probe));

        if (keepsUnmatched) {
            Storage.putWord(step.row().block(), step.slot(entries, Long.BYTES), Code.ofLong(0));
        }
        boolean all = word.matchable().equals(Code.TRUE);
        Code count = step.count();
        if (all) {
            Storage.putWord(step.row().block(), step.denseSlot(words, Long.BYTES), word.value());
        } else {
            Storage.putWord(
                    step.row().block(),
                    step.row().invariant("words", words).element(step.selected(), Long.BYTES),
                    word.value());
            count = step.select(word.matchable(), found);
        }
        Code matches = program.constant(JoinTable.class, build.table())
                .invoke(
                        "probe",
                        words,
                        all ? pipeline.selection() : found,
                        count,
                        entries,
                        found,
                        program.once(JoinTable.class, () -> program.batchBuffer(JoinTable.SCRATCH_BYTES)));
        if (keepsUnmatched) {
            step.after().run(matches);
        } else {
            pipeline.narrow(step.after(), matches);
        }
    }

    /// Moves each row's entry on to the first candidate that satisfies the inequalities.
    private void searchRanges(RangeLookup lookup) {
        Step step = pipeline.step("search");
        Row row = step.row();
        Code slot = row.block().let("slot", step.slot(entries, Long.BYTES));
        Code found = row.block()
                .let(
                        "found",
                        lookup.first(
                                row,
                                Storage.word(slot),
                                row.block().let("search", step.slot(searches, RangeIndex.SLOT_BYTES))));
        Storage.putWord(row.block(), slot, found);
        if (!keepsUnmatched) {
            step.keepIf(found.isNotZero());
        }
    }

    /// A key that has matched is not NULL, and lies among the build side's. For files, nothing else bounds it.
    private void noteMatchedKeys() {
        for (JoinKey key : join.keys()) {
            if (key.probe() instanceof Attribute attribute
                    && !key.nullSafe()
                    && columns.shape(attribute).nulls() != Shape.Nulls.ALWAYS) {
                ColumnReader reader = columns.reader(attribute);
                Shape shape = reader.shape().with(Shape.Nulls.NEVER);
                boolean bounds = shape.isUnbounded() && build.words().isIdentity();
                columns.bind(
                        attribute, reader.as(bounds ? shape.within(build.table().words()) : shape));
            }
        }
    }

    /// Binds the build side's columns to the entry, and returns what a candidate must still satisfy.
    private Expr bindCandidate(boolean keysAreEqual) {
        for (Attribute attribute : build.output()) {
            if (build.isKeyWord(attribute)) {
                ColumnReader key = columns.computed(join.keys().getFirst().probe());
                columns.bind(attribute, key.as(key.shape().with(Shape.Nulls.NEVER)));
            } else {
                columns.bind(attribute, reader(build.field(attribute)));
            }
        }
        List<Expr> terms = new ArrayList<>();
        if (!keysAreEqual) {
            join.keys().forEach(key -> terms.add(equality(key)));
        }
        if (!join.residual().equals(Literal.TRUE)) {
            terms.add(join.residual());
        }
        return terms.isEmpty() ? Literal.TRUE : terms.size() == 1 ? terms.getFirst() : new And(terms);
    }

    /// Turns each probe row into a row for each candidate, in a new segment, and keeps the pairs that match.
    private void expand(Expr condition, boolean settled) {
        boolean terminated = keepsUnmatched && !condition.equals(Literal.TRUE);
        Code feed = pipeline.feed(
                ChainFeed.class,
                workspace -> new ChainFeed(workspace, terminated, ranges == null ? null : ranges.index()));
        pipeline.batch().run(feed.invoke("begin", pipeline.selection(), pipeline.count(), entries, searches));
        continueWithPairs(feed);
        if (settled) {
            return;
        }
        Step step = pipeline.step("match");
        Row row = step.row();
        Variable keep = row.block().declare("keep", Code.FALSE);
        Block.Branches isPair = row.block().branch(keepsUnmatched ? entry(row).isNotZero() : Code.TRUE);
        Row pair = keepsUnmatched ? row.in(isPair.then()) : row;
        pair.block().assign(keep, pair.test(condition));
        if (JoinKinds.tracksMatches(kind)) {
            Row matched = pair.when(keep);
            build.matched().set(matched.block(), entry(matched), Code.TRUE);
        }
        if (terminated) {
            // A chain can span batches, so whether its probe row has matched is kept in a field.
            Variable anyMatch = pipeline.program().code().field("anyMatch", boolean.class);
            pair.block().assign(anyMatch, anyMatch.or(keep));
            isPair.otherwise().assign(keep, anyMatch.not());
            isPair.otherwise().assign(anyMatch, Code.FALSE);
        } else {
            isPair.otherwise().assign(keep, Code.TRUE);
        }
        step.keepIf(keep);
    }

    /// Looks through each row's candidates, and leaves as its entry one that matches, or 0.
    private void walkChains(Expr condition) {
        Step step = pipeline.step("match");
        Row row = step.row();
        Code slot = row.block().let("slot", step.slot(entries, Long.BYTES));
        Variable candidate = row.block().declare("candidate", Storage.word(slot));
        Variable match = row.block().declare("match", Code.ofLong(0));
        Row pair = row.in(
                unique
                        ? row.block().when(keepsUnmatched ? candidate.isNotZero() : Code.TRUE)
                        : row.block().whileTrue(candidate.isNotZero()));
        pair.define(this, candidate);

        // A build row that is already flagged needs no second match, and with no condition nor does the rest of its
        // chain.
        Code flagged = unique || kind.outputsProbe()
                ? Code.FALSE
                : pair.block().let("flagged", build.matched().isSet(candidate));
        Row tested = pair.when(flagged.not());
        Block matches = tested.when(tested.test(condition)).block();
        if (kind == JoinKind.SINGLE) {
            matches.when(match.isNotZero()).run(Code.call(Support.class, "failSecondRow"));
        }
        if (JoinKinds.tracksMatches(kind)) {
            build.matched().set(matches, candidate, Code.TRUE);
        }
        matches.assign(match, candidate);
        if (!unique) {
            // One batch can take any number of pairs, so it may neither hoard their strings nor ignore a cancellation.
            step.forgetStrings(pair.block());
            if (!condition.equals(Literal.TRUE)) {
                Code cancellation = pipeline.program()
                        .object(
                                Cancellation.class,
                                workspace -> workspace.resources().cancellation());
                row.block().run(row.invariant("cancellation", cancellation).invoke("check"));
            }
            Code done = kind.outputsProbe()
                    ? Code.of(kind != JoinKind.SINGLE).and(match.isNotZero())
                    : Code.of(condition.equals(Literal.TRUE)).and(flagged);
            Code next = ranges == null
                    ? Storage.word(candidate.plus(JoinRows.NEXT_OFFSET))
                    : ranges.next(pair, step.slot(searches, RangeIndex.SLOT_BYTES));
            pair.block().assign(candidate, done.choose(Code.ofLong(0), next));
        }
        if (keepsUnmatched) {
            Storage.putWord(row.block(), slot, match);
        } else if (kind.outputsProbe()) {
            step.keepIf(match.isNotZero());
        }
    }

    private void bindNullWhenUnmatched() {
        long blank = build.blankRow();
        Object readable = new Object();
        for (Attribute attribute : build.output()) {
            RowField field = build.field(attribute);
            columns.bind(attribute, new ColumnReader(field.shape().orNull(true), row -> {
                Code missing = entry(row).isZero();
                return field.read(
                                row,
                                row.once(
                                        readable,
                                        "match",
                                        () -> missing.choose(row.parameter("blank", blank), entry(row))))
                        .nullIf(missing);
            }));
        }
    }

    /// NOT IN is true if the list is empty, and otherwise only if no NULL leaves it in doubt.
    private Expr isSurelyNotIn() {
        if (build.rows() == 0 || !build.joinRows().unkeyed().isEmpty()) {
            return build.rows() == 0 ? Literal.TRUE : Literal.FALSE;
        }
        return new Not(
                new Or(List.of(hasMatch(), new IsNull(join.keys().getFirst().probe()))));
    }

    /// The pipeline that gives the build rows which have matched, for a semi join, or those which have not.
    private static PipelineBuilder scanBuildSide(PhysicalJoin join, JoinBuild build, PipelineGroup group) {

        boolean wanted = join.kind() == JoinKind.BUILD_SEMI;
        PipelineBuilder pipeline = RowInput.open(
                group,
                (wanted ? "Matched" : "Unmatched") + " rows of " + build.name(),
                Lists.concat(build.table().rows(), build.joinRows().unkeyed()),
                build.outputFields());
        pipeline.waitForEarlier();
        Step step = pipeline.step("filter");
        Code flagged = build.matched().isSet(RowInput.address(pipeline, step.row()));
        step.keepIf(wanted ? flagged : flagged.not());
        join.probe()
                .output()
                .forEach(attribute -> pipeline.columns().bind(attribute, Literal.nullOf(attribute.type())));
        return pipeline;
    }

    private Expr equality(JoinKey key) {
        Attribute stored = columns.add(reader(build.field(key.build())));
        return key.nullSafe()
                ? new NullSafeEqual(key.probe(), stored)
                : new Comparison(CompareOp.EQUAL, key.probe(), stored);
    }

    private Attribute hasMatch() {
        return columns.add(new ColumnReader(
                Shape.of(Primitive.BOOLEAN),
                row -> SqlValue.ofBoolean(Code.FALSE, entry(row).isNotZero())));
    }

    private ColumnReader reader(RowField field) {
        return new ColumnReader(field.shape(), row -> field.read(row, entry(row)));
    }

    private Code entry(Row row) {
        if (build.isScalar()) {
            return row.once(this, "entry", () -> row.parameter("scalar", build.onlyRow()));
        }
        return row.once(
                this,
                "entry",
                () -> direct != null
                        ? direct.entry(row)
                        : Storage.word(
                                row.invariant("entries", entries).element(pipeline.position(row, frame), Long.BYTES)));
    }
}
