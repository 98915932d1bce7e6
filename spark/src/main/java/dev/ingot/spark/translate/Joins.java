package dev.ingot.spark.translate;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.LeftSingle$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/// Translates a join of the rows that one task has. However Spark would have matched them, Ingot's planner chooses.
final class Joins {
    private Joins() {}

    static Relation translate(BaseJoinExec join, Translator translator) {
        JoinType type = type(join.joinType());
        JoinHint hint = hint(join, type);
        Scope left = translator.scope(join.left());
        Scope right = translator.scope(join.right());
        List<Assignment> leftKeys = keys(join.leftKeys(), left);
        List<Assignment> rightKeys = keys(join.rightKeys(), right);
        List<Expr> terms = new ArrayList<>(Lists.zip(
                leftKeys,
                rightKeys,
                (one, other) -> Predicates.equal(
                        one.target(), Scope.typed(other.target(), one.target().type()))));
        if (join instanceof BroadcastHashJoinExec broadcast && broadcast.isNullAwareAntiJoin()) {
            terms.replaceAll(equal -> new Or(List.of(equal, new IsNull(equal))));
        }
        if (join.condition().isDefined()) {
            terms.add(left.naming(
                            CollectionConverters.asJava(join.right().output()),
                            right.rows().columns())
                    .translate(join.condition().get()));
        }
        Attribute mark = type == JoinType.MARK ? translator.ids().fresh("exists", Primitive.BOOLEAN) : null;
        Plan joined =
                new Join(withKeys(left, leftKeys), withKeys(right, rightKeys), type, Predicates.and(terms), mark, hint);
        List<Attribute> added = mark != null
                ? List.of(mark)
                : type.outputsRight() ? right.rows().columns() : List.of();
        return new Relation(joined, Lists.concat(left.rows().columns(), added));
    }

    /// Spark computes every key for every row. As columns they are hashed even if computing them can fail.
    private static List<Assignment> keys(Seq<Expression> keys, Scope side) {
        return Relation.asColumns(side.translateAll(keys), side.ids());
    }

    private static Plan withKeys(Scope side, List<Assignment> keys) {
        return Plans.extend(side.plan(), Lists.filter(keys, key -> !key.isIdentity()));
    }

    private static JoinType type(org.apache.spark.sql.catalyst.plans.JoinType type) {
        return switch (type) {
            case InnerLike _ -> JoinType.INNER;
            case LeftOuter$ _ -> JoinType.LEFT_OUTER;
            case RightOuter$ _ -> JoinType.RIGHT_OUTER;
            case FullOuter$ _ -> JoinType.FULL_OUTER;
            case LeftSemi$ _ -> JoinType.LEFT_SEMI;
            case LeftAnti$ _ -> JoinType.LEFT_ANTI;
            case ExistenceJoin _ -> JoinType.MARK;
            case LeftSingle$ _ -> JoinType.SINGLE;
            default -> throw QueryException.unsupported("a " + type.sql() + " join");
        };
    }

    private static JoinHint hint(BaseJoinExec join, JoinType type) {
        return switch (join) {
            case BroadcastHashJoinExec hashed -> broadcast(hashed.buildSide(), type);
            case BroadcastNestedLoopJoinExec looped -> broadcast(looped.buildSide(), type);
            case SortMergeJoinExec _, ShuffledHashJoinExec _ -> JoinHint.NONE;
            default -> throw QueryException.unsupported("this way to join");
        };
    }

    /// Every task has all the broadcast rows, so none can tell alone which of them found a match.
    private static JoinHint broadcast(BuildSide side, JoinType type) {
        boolean left = side instanceof BuildLeft$;
        if (left ? type != JoinType.INNER && type != JoinType.RIGHT_OUTER : type.keepsUnmatchedRight()) {
            throw QueryException.unsupported("a join that keeps the rows of its broadcast side");
        }
        return left ? JoinHint.BROADCAST_LEFT : JoinHint.BROADCAST_RIGHT;
    }
}
