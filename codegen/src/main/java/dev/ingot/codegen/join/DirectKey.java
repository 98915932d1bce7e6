package dev.ingot.codegen.join;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.runtime.hash.DenseJoinTable;
import dev.ingot.runtime.type.DecimalType;
import java.util.Optional;

/// A join that needs no lookup: its key is a plain column, and its table is dense and has no repeated key. A row's
/// entry is then a little arithmetic in whichever loop reads the build side, and many joins add no step at all.
///
/// @param screened whether the scan has dropped every row that has no match
record DirectKey(Attribute key, DenseJoinTable table, boolean screened) {
    static Optional<DirectKey> of(PhysicalJoin join, JoinBuild build, Columns columns) {
        if (!(build.isDirect() && join.keys().getFirst().probe() instanceof Attribute key)) {
            return Optional.empty();
        }
        DenseJoinTable table = (DenseJoinTable) build.table();
        boolean screened = columns.isScreened(key, build);
        Form form = columns.shape(key).form();
        return form == Form.INTEGER && columns.weight(key) == 1 && (screened || table.hasEveryKey())
                ? Optional.of(new DirectKey(key, table, screened))
                : Optional.empty();
    }

    /// Drops the rows that have no match.
    void screen(PipelineBuilder pipeline) {
        Shape shape = pipeline.columns().shape(key);
        // A decimal's range may follow from a precision that a file only claims.
        boolean inRange =
                !(shape.type() instanceof DecimalType) && table.words().contains(shape.range());
        if (screened || (inRange && !shape.nullable())) {
            return;
        }
        Step step = pipeline.step("probe");
        Row row = step.row();
        SqlValue value = row.evaluate(key);
        Code matches = value.isNotNull().to(long.class);
        if (!inRange) {
            // In arithmetic, because the JIT makes a comparison that mostly holds a branch, which the misses then
            // defeat.
            Code offset = row.block()
                    .let(
                            "offset",
                            value.integer()
                                    .minus(row.parameter("min", table.words().min())));
            Code rest = row.parameter(
                            "span", table.words().max() - table.words().min())
                    .minus(offset);
            matches = matches.and(
                    offset.or(rest).shift(Operator.SHIFT_RIGHT, Long.SIZE - 1).plus(1));
        }
        step.keepIf(matches);
    }

    Code entry(Row row) {
        Code offset = row.evaluate(key)
                .integer()
                .minus(row.parameter("min", table.words().min()));
        Code rank = table.hasEveryKey()
                ? offset
                : Code.call(
                        DenseJoinTable.class,
                        "rank",
                        row.parameter("bits", table.bits()),
                        row.parameter("ranks", table.ranks()),
                        offset);
        return row.parameter("rows", table.base()).element(rank, table.stride());
    }
}
