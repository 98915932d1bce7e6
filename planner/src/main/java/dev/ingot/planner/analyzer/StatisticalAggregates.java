package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.CoMoments;
import dev.ingot.runtime.aggregate.Moments;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;

/// Resolves the aggregates of variance, covariance and regression.
@SqlFunction(value = "variance var_samp(DOUBLE) -> DOUBLE", doc = "The variance of a sample.")
@SqlFunction(value = "var_pop(DOUBLE) -> DOUBLE", doc = "The variance of a population.")
@SqlFunction(value = "stddev std stddev_samp(DOUBLE) -> DOUBLE", doc = "The standard deviation of a sample.")
@SqlFunction(value = "stddev_pop(DOUBLE) -> DOUBLE", doc = "The standard deviation of a population.")
@SqlFunction(value = "skewness(DOUBLE) -> DOUBLE", doc = "The skewness of a population.")
@SqlFunction(value = "kurtosis(DOUBLE) -> DOUBLE", doc = "The excess kurtosis of a population.")
@SqlFunction(value = "covar_samp(DOUBLE, DOUBLE) -> DOUBLE", doc = "The covariance of a sample of pairs.")
@SqlFunction(value = "covar_pop(DOUBLE, DOUBLE) -> DOUBLE", doc = "The covariance of a population of pairs.")
@SqlFunction(value = "corr(DOUBLE, DOUBLE) -> DOUBLE", doc = "Pearson's correlation.")
@SqlFunction(value = "regr_count(y, x) -> BIGINT", doc = "The number of pairs in which neither is NULL.")
@SqlFunction(value = "regr_avgx(y, x) -> as avg", doc = "The mean of x in the pairs without a NULL.")
@SqlFunction(value = "regr_avgy(y, x) -> as avg", doc = "The mean of y in the pairs without a NULL.")
@SqlFunction(value = "regr_sxx(y, x) -> DOUBLE", doc = "The sum of the squared distances of x from its mean.")
@SqlFunction(value = "regr_syy(y, x) -> DOUBLE", doc = "The sum of the squared distances of y from its mean.")
@SqlFunction(value = "regr_sxy(y, x) -> DOUBLE", doc = "The sum of the products of the distances from the means.")
@SqlFunction(value = "regr_slope(y, x) -> DOUBLE", doc = "The slope of the least-squares line.")
@SqlFunction(value = "regr_intercept(y, x) -> DOUBLE", doc = "The value of the least-squares line where x is 0.")
@SqlFunction(value = "regr_r2(y, x) -> DOUBLE", doc = "The coefficient of determination of the least-squares line.")
final class StatisticalAggregates {
    static final List<String> NAMES = List.of("""
            variance var_samp var_pop stddev std stddev_samp stddev_pop skewness kurtosis covar_samp covar_pop corr \
            regr_count regr_avgx regr_avgy regr_sxx regr_syy regr_sxy regr_slope regr_intercept regr_r2""".split(" ", -1));

    private StatisticalAggregates() {}

    static Expr resolve(WrittenAggregate call) {
        String constant = call.name().toUpperCase(Locale.ROOT);
        return switch (call.name()) {
            case "variance" -> ofValues(call, Moments.Statistic.VAR_SAMP);
            case "stddev", "std" -> ofValues(call, Moments.Statistic.STDDEV_SAMP);
            case "var_samp", "var_pop", "stddev_samp", "stddev_pop", "skewness", "kurtosis" ->
                ofValues(call, Moments.Statistic.valueOf(constant));
            case "regr_count" -> call.of(AggregateFunction.COUNT, pair(call), Primitive.BIGINT);
            case "regr_avgy" -> meanInPairs(call, 0);
            case "regr_avgx" -> meanInPairs(call, 1);
            default ->
                call.of(
                        new CoMoments(),
                        pair(call),
                        CoMoments.Statistic.valueOf(constant).finisher());
        };
    }

    private static Expr ofValues(WrittenAggregate call, Moments.Statistic statistic) {
        return call.of(statistic.state(), List.of(call.cast(call.only(), Primitive.DOUBLE)), statistic.finisher());
    }

    private static List<Expr> pair(WrittenAggregate call) {
        call.expectArguments(2, 2);
        return Lists.map(call.arguments(), argument -> call.cast(argument, Primitive.DOUBLE));
    }

    private static Expr meanInPairs(WrittenAggregate call, int index) {
        Expr other = pair(call).get(1 - index);
        if (call.distinct()) {
            throw QueryException.unsupported("DISTINCT in \"" + call.name() + "\"");
        }
        return BasicAggregates.average(call.where(Predicates.isNotNull(other)), call.number(call.argument(index)));
    }
}
