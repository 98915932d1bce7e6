package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.Conversions;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Adds doubles, or integers and decimals exactly: in one word where the rows' number and range prove that enough,
/// and otherwise in 128 bits, with the result checked against its type when it is read.
///
/// @param mayWrap whether even 128 bits can overflow
record Sum(Expr argument, RowField total, Shape shape, boolean mayWrap) implements Accumulator {
    /// The digits of a decimal below which no number of rows that could ever be read overflows 128 bits.
    private static final int SAFE_PRECISION = 25;

    static Sum of(Expr argument, Shape values, DataType type, long maxRows, RowFormat format) {
        Shape result = Shape.of(type).orNull(values.nullable());
        if (type.isFloating()) {
            return new Sum(argument, format.add(result), result, false);
        }
        Range range = values.form().isRanged() ? totals(values.range(), maxRows) : null;
        if (range != null && Shape.rangeOf(type).contains(range)) {
            Shape narrow = Shape.integer(type, range).orNull(values.nullable());
            return new Sum(
                    argument,
                    format.add(narrow, Encoding.narrowest(range.span(Shape.rangeOf(Primitive.INT)))),
                    narrow,
                    false);
        }
        Shape wide = Shape.of(new DecimalType(DecimalType.MAX_PRECISION, 0)).orNull(values.nullable());
        boolean mayWrap = values.form() == Form.WIDE && ((DecimalType) values.type()).precision() > SAFE_PRECISION;
        return new Sum(argument, format.add(wide), result, mayWrap);
    }

    private static @Nullable Range totals(Range values, long rows) {
        BigInteger least = BigInteger.valueOf(Math.min(0, values.min())).multiply(BigInteger.valueOf(rows));
        BigInteger greatest = BigInteger.valueOf(Math.max(0, values.max())).multiply(BigInteger.valueOf(rows));
        return least.bitLength() < Long.SIZE && greatest.bitLength() < Long.SIZE
                ? new Range(least.longValue(), greatest.longValue())
                : null;
    }

    @Override
    public void update(Row row, Code group) {
        add(row, group, row.evaluate(argument));
    }

    @Override
    public boolean updateByKernel(ColumnFolds folds, Code group) {
        Range values = folds.batch().columns().shape(argument).range();
        Optional<SqlValue> sum = Optional.ofNullable(totals(values, QueryResources.MAX_BATCH_ROWS))
                .flatMap(range -> folds.sum(argument, Shape.integer(argument.type(), range)));
        sum.ifPresent(value -> add(folds.batch(), group, value));
        return sum.isPresent();
    }

    @Override
    public Accumulator withFields(UnaryOperator<RowField> change) {
        return new Sum(argument, change.apply(total), shape, mayWrap);
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        add(row, group, total.read(row, other));
    }

    @Override
    public SqlValue read(Row row, Code group) {
        SqlValue sum = total.read(row, group);
        if (sum.shape().form() != Form.WIDE) {
            return sum;
        }
        Code fits;
        if (shape.type() instanceof DecimalType decimal) {
            fits = Code.call(Int128.class, "fits", sum.first(), sum.second(), Code.ofInt(decimal.precision()));
        } else {
            Code narrowed = shape.type().carrier() == Carrier.INT ? sum.first().to(int.class) : sum.first();
            fits = Code.call(Int128.class, "fitsLong", sum.first(), sum.second())
                    .and(narrowed instanceof Variable ? Code.TRUE : narrowed.isEqualTo(sum.first()));
        }
        failIf(row, fits.not());
        return shape.form() == Form.WIDE
                ? new SqlValue(shape, sum.isNull(), sum.first(), sum.second())
                : new SqlValue(shape, sum.isNull(), sum.first());
    }

    private void add(Row outer, Code group, SqlValue value) {
        if (total.shape().form() == Form.INTEGER && value.shape().nullable()) {
            addUnlessNull(outer, group, value);
            return;
        }
        Row row = outer.when(value.isNotNull());
        SqlValue old = total.read(row, group).notNull();
        Shape state = old.shape();
        if (state.form() != Form.WIDE) {
            total.write(
                    row,
                    group,
                    new SqlValue(
                            state,
                            Code.FALSE,
                            old.first().plus(value.first().to(old.first().type()))));
            return;
        }
        SqlValue wide = Conversions.widen(value.notNull()).let(row.block(), "low");
        Code high = row.block()
                .let(
                        "high",
                        Code.call(Int128.class, "addHigh", old.first(), old.second(), wide.first(), wide.second()));
        if (mayWrap) {
            Code signs = Operator.XOR.apply(old.second(), high).and(Operator.XOR.apply(wide.second(), high));
            failIf(row, signs.compare(CompareOp.LESS, Code.ofLong(0)));
        }
        total.write(row, group, new SqlValue(state, Code.FALSE, old.first().plus(wide.first()), high));
    }

    /// NULLs fall as good as at random, so a mask is cheaper than a branch.
    private void addUnlessNull(Row row, Code group, SqlValue value) {
        SqlValue old = total.read(row, group);
        Code mask = value.isNull().to(long.class).minus(Code.ofLong(1));
        Code sum = row.block().let("sum", old.integer().plus(value.integer().and(mask)));
        total.write(
                row,
                group,
                new SqlValue(old.shape(), row.block().let("isNull", old.isNull().and(value.isNull())), sum));
    }

    private void failIf(Row row, Code overflowed) {
        row.block()
                .when(overflowed)
                .run(Code.call(Support.class, "failSum", row.program().constant(DataType.class, shape.type())));
    }
}
