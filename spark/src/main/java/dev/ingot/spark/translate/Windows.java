package dev.ingot.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.NTile;
import org.apache.spark.sql.catalyst.expressions.NthValue;
import org.apache.spark.sql.catalyst.expressions.PercentRank;
import org.apache.spark.sql.catalyst.expressions.RangeFrame$;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import scala.collection.immutable.Seq;

/// Translates a window and its functions.
final class Windows {
    private final Scope scope;
    private final WindowSpec spec;
    private final List<WindowCall> calls = new ArrayList<>();

    private Windows(
            Scope scope, Seq<Expression> partition, Seq<org.apache.spark.sql.catalyst.expressions.SortOrder> order) {
        this.scope = scope;
        this.spec = new WindowSpec(scope.translateAll(partition), scope.orders(order));
    }

    static Relation translate(WindowExec window, Translator translator) {
        Scope scope = translator.scope(window.child());
        Windows windows = new Windows(scope, window.partitionSpec(), window.orderSpec());
        asJava(window.windowExpression()).forEach(item -> windows.defineCallsIn((Expression) item));
        return Relation.of(
                windows.plan(),
                Lists.concat(scope.rows().columns(), scope.translateAll(window.windowExpression())),
                scope.ids());
    }

    /// Keeps the first ranks of each partition.
    static Relation translate(WindowGroupLimitExec limit, Translator translator) {
        Scope scope = translator.scope(limit.child());
        Windows windows = new Windows(scope, limit.partitionSpec(), limit.orderSpec());
        Expr rank = windows.ranking(limit.rankLikeFunction());
        Expr kept = new Comparison(CompareOp.LESS_OR_EQUAL, rank, new Literal(limit.limit(), Primitive.INT));
        return scope.rows().under(new Filter(windows.plan(), kept));
    }

    private Plan plan() {
        return new Window(scope.plan(), spec, List.copyOf(calls));
    }

    private void defineCallsIn(Expression expression) {
        if (expression instanceof WindowExpression call) {
            scope.define(
                    call, translate(call.windowFunction(), call.windowSpec().frameSpecification()));
        } else {
            asJava(expression.children()).forEach(this::defineCallsIn);
        }
    }

    private Expr translate(Expression function, WindowFrame frame) {
        return switch (function) {
            case AggregateExpression aggregate -> aggregate(aggregate, frame(frame));
            case FrameLessOffsetWindowFunction neighbour -> neighbour(neighbour);
            case NthValue nth -> pick(nth.input(), count(nth.offset()), nth.ignoreNulls(), Literal.TRUE, frame(frame));
            default -> ranking(function);
        };
    }

    private Expr ranking(Expression function) {
        WindowCall.Rank rank = switch (function) {
            case RowNumber _ -> WindowCall.Rank.ROW_NUMBER;
            case Rank _ -> WindowCall.Rank.RANK;
            case DenseRank _ -> WindowCall.Rank.DENSE_RANK;
            case PercentRank _ -> WindowCall.Rank.PERCENT_RANK;
            case CumeDist _ -> WindowCall.Rank.CUME_DIST;
            case NTile _ -> WindowCall.Rank.NTILE;
            default -> throw QueryException.unsupported("the window function " + function.prettyName());
        };
        Attribute target = scope.ids().fresh(function.prettyName(), Constants.type(function.dataType()));
        return add(new WindowCall.Ranking(target, rank, function instanceof NTile tile ? count(tile.buckets()) : 1));
    }

    private Expr neighbour(FrameLessOffsetWindowFunction function) {
        Expr value = scope.translate(function.input());
        // Java has no way to call the accessor, whose name is `default`.
        Expr otherwise = scope.translate(function.children().last());
        return add(WindowCall.Pick.neighbour(
                scope.ids().freshFor(value),
                value,
                count(function.offset()),
                function.ignoreNulls(),
                Exprs.cast(otherwise, value.type())));
    }

    private Expr aggregate(AggregateExpression aggregate, Frame frame) {
        Expr filter = Aggregates.filter(aggregate, scope);
        return switch (aggregate.aggregateFunction()) {
            case First first -> pick(first.child(), 1, first.ignoreNulls(), filter, frame);
            case Last last -> pick(last.child(), -1, last.ignoreNulls(), filter, frame);
            default -> {
                Buffering buffering = Buffering.of(aggregate.aggregateFunction());
                Calls folds = new Calls(scope.ids());
                Expr result = buffering.result(Aggregates.update(buffering, aggregate, scope, folds));
                folds.all().forEach(call -> add(new WindowCall.Fold(call, frame)));
                yield result;
            }
        };
    }

    private Expr pick(Expression input, int position, boolean ignoresNulls, Expr filter, Frame frame) {
        Expr value = scope.translate(input);
        return add(new WindowCall.Pick(
                scope.ids().freshFor(value),
                value,
                position,
                ignoresNulls,
                filter,
                Literal.nullOf(value.type()),
                frame));
    }

    private Expr add(WindowCall call) {
        calls.add(call);
        return call.target();
    }

    private static Frame frame(WindowFrame frame) {
        SpecifiedWindowFrame bounds = (SpecifiedWindowFrame) frame;
        boolean range = bounds.frameType() instanceof RangeFrame$;
        return new Frame(edge(bounds.lower(), range), edge(bounds.upper(), range));
    }

    /// At an offset in RANGE, Spark has its own ideas about the ends of months and of types.
    private static Frame.Edge edge(Expression bound, boolean range) {
        return switch (bound) {
            case UnboundedPreceding$ _ -> Frame.FIRST_ROW;
            case UnboundedFollowing$ _ -> Frame.LAST_ROW;
            case CurrentRow$ _ -> range ? new Frame.Peers() : Frame.CURRENT_ROW;
            default -> {
                if (range) {
                    throw QueryException.unsupported("a RANGE frame with an offset");
                }
                yield new Frame.Rows(count(bound));
            }
        };
    }

    private static int count(Expression constant) {
        if (constant.foldable() && constant.eval(null) instanceof Integer count) {
            return count;
        }
        throw QueryException.unsupported("counting rows by " + constant.sql());
    }
}
