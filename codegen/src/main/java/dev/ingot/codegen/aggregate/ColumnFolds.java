package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.scan.TableInput;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.kernel.FoldKernel;
import java.util.List;
import java.util.Optional;

/// What a [FoldKernel] makes of a batch's scanned columns, for an aggregate without keys. It runs before a step's loop.
final class ColumnFolds {
    private record Fold(String kind, Attribute column) {}

    private final PipelineBuilder pipeline;
    private final Row batch;
    private final Code rows;

    ColumnFolds(PipelineBuilder pipeline, Step step) {
        this.pipeline = pipeline;
        this.batch = step.row().in(step.before());
        this.rows = step.count();
    }

    /// Where the results can be used.
    Row batch() {
        return batch;
    }

    /// How many rows have a value in each of `arguments`.
    Optional<Code> count(List<Expr> arguments) {
        if (arguments.isEmpty()) {
            return Optional.of(rows.to(long.class));
        }
        return arguments.size() == 1 && arguments.getFirst() instanceof Attribute column && isScanned(column)
                ? Optional.of(present(column))
                : Optional.empty();
    }

    /// The sum of a column, or of a linear expression of columns, which is that expression of their sums.
    ///
    /// @param total must hold the sum of any batch
    Optional<SqlValue> sum(Expr value, Shape total) {
        List<Attribute> columns = List.copyOf(value.references());
        boolean nullable = Lists.any(columns, column -> shape(column).nullable());
        // A NULL in one column would have to keep the others' values out of their sums.
        if (!isLinear(value) || (nullable && columns.size() > 1)) {
            return Optional.empty();
        }
        Code count = nullable ? present(columns.getFirst()) : rows.to(long.class);
        Code sum = batch.block().let("sum", linearSum(value, count));
        return Optional.of(new SqlValue(total.orNull(nullable), nullable ? count.isZero() : Code.FALSE, sum));
    }

    /// The least or the greatest of a column and `best`, or NULL if the batch has no value.
    Optional<SqlValue> extreme(Expr value, boolean least, SqlValue best) {
        Shape shape = shape(value);
        if (!(value instanceof Attribute column
                && isScanned(column)
                && (shape.form() == Form.INTEGER || shape.form() == Form.CODE)
                && shape.form() == best.shape().form())) {
            return Optional.empty();
        }
        TableInput.Vector vector = vector(column);
        Code found = Code.call(
                FoldKernel.class,
                "extreme",
                vector.values(),
                Code.ofInt(vector.width()),
                vector.validity(),
                pipeline.selection(),
                rows,
                Code.of(least),
                best.isNull().choose(Code.ofLong(least ? Long.MAX_VALUE : Long.MIN_VALUE), best.integer()),
                pipeline.program().batchBuffer(Long.BYTES));
        return Optional.of(new SqlValue(
                best.shape(),
                shape.nullable() ? present(column).isZero() : Code.FALSE,
                batch.block().let("extreme", found)));
    }

    private boolean isLinear(Expr expr) {
        if (shape(expr).form() != Form.INTEGER) {
            return false;
        }
        return switch (expr) {
            case Attribute column -> isScanned(column);
            case Literal literal -> literal.value() != null;
            case Arithmetic product
            when product.op() == ArithmeticOp.MULTIPLY ->
                pipeline.columns().isPlainMath(product)
                        && product.right() instanceof Literal
                        && Lists.all(product.children(), this::isLinear);
            case Arithmetic terms ->
                (terms.op() == ArithmeticOp.ADD || terms.op() == ArithmeticOp.SUBTRACT) && keepsScale(terms);
            case Cast cast -> keepsScale(cast);
            default -> false;
        };
    }

    private boolean keepsScale(Invocation math) {
        int scale = ExactNumbers.scale(math.function().resultType());
        return pipeline.columns().isPlainMath(math)
                && Lists.all(
                        math.children(), operand -> ExactNumbers.scale(operand.type()) == scale && isLinear(operand));
    }

    /// Parts of it may wrap around, which the whole undoes.
    private Code linearSum(Expr expr, Code count) {
        return switch (expr) {
            case Attribute column ->
                batch.once(new Fold("sum", column), "sum", () -> {
                    TableInput.Vector vector = vector(column);
                    return Code.call(
                            FoldKernel.class,
                            "sum",
                            vector.values(),
                            Code.ofInt(vector.width()),
                            vector.validity(),
                            pipeline.selection(),
                            rows);
                });
            case Cast cast -> linearSum(cast.operand(), count);
            case Arithmetic math -> {
                Code left = linearSum(math.left(), count);
                yield switch (math.op()) {
                    case ADD -> left.plus(linearSum(math.right(), count));
                    case SUBTRACT -> left.minus(linearSum(math.right(), count));
                    default -> left.times(batch.evaluate(math.right()).integer());
                };
            }
            default -> batch.evaluate(expr).integer().times(count);
        };
    }

    private Code present(Attribute column) {
        return batch.once(
                new Fold("count", column),
                "present",
                () -> Code.call(FoldKernel.class, "count", vector(column).validity(), pipeline.selection(), rows));
    }

    private boolean isScanned(Attribute column) {
        return pipeline.source() instanceof TableInput input
                && pipeline.isFirstSegment()
                && input.columnOf(column).isPresent();
    }

    private TableInput.Vector vector(Attribute column) {
        return ((TableInput) pipeline.source()).vector(column);
    }

    private Shape shape(Expr expr) {
        return pipeline.columns().shape(expr);
    }
}
