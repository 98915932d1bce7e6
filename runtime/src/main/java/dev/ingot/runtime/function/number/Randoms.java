package dev.ingot.runtime.function.number;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.type.Primitive;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/// `rand` and `randn`. With a seed, a query's threads share one repeatable sequence, so which row gets which value
/// repeats only on one thread.
public final class Randoms {
    private Randoms() {}

    @SqlFunction(
            value = "rand random() -> DOUBLE",
            doc = "A random number from 0 up to 1, with an optional seed.",
            traits = Trait.NONDETERMINISTIC)
    public static double uniform() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @SqlFunction(
            value = "randn() -> DOUBLE",
            doc = "A standard normal random number, with an optional seed.",
            traits = Trait.NONDETERMINISTIC)
    public static double normal() {
        return ThreadLocalRandom.current().nextGaussian();
    }

    @SqlFunction(value = "rand random(BIGINT) -> DOUBLE", accepts = Accepts.NO_NARROWING)
    public static ScalarFunction bindUniform(CallSite call) {
        return bindSeeded(call, "seededUniform");
    }

    @SqlFunction(value = "randn(BIGINT) -> DOUBLE", accepts = Accepts.NO_NARROWING)
    public static ScalarFunction bindNormal(CallSite call) {
        return bindSeeded(call, "seededNormal");
    }

    private static ScalarFunction bindSeeded(CallSite call, String method) {
        long seed = (Long) call.requiredConstant(0).orElseThrow(() -> QueryException.unsupported("a NULL seed"));
        return call.returning(Primitive.DOUBLE)
                .passing()
                .with(Trait.NONDETERMINISTIC)
                .to(Randoms.class, method, new SplittableRandom(seed));
    }

    public static double seededUniform(SplittableRandom sequence) {
        synchronized (sequence) {
            return sequence.nextDouble();
        }
    }

    public static double seededNormal(SplittableRandom sequence) {
        synchronized (sequence) {
            return sequence.nextGaussian();
        }
    }
}
