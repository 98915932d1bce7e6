package dev.ingot.runtime.function.number;

import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.function.text.HexDigits;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.security.SecureRandom;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/// Random values. With a seed, a query's threads share one repeatable sequence, so which row gets which value
/// repeats only on one thread.
public final class Randoms {
    private static final int UUID_LENGTH = 36;
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    /// Seeded with more bits than a UUID has, so that threads and processes do not collide.
    @SuppressWarnings("UnnecessaryLambda") // A factory is known to the context by its identity.
    private static final Supplier<RandomGenerator> UUID_BITS = () -> {
        byte[] seed = new byte[48];
        new SecureRandom().nextBytes(seed);
        return RandomGeneratorFactory.of("L128X256MixRandom").create(seed);
    };

    /// This generator draws normal numbers from a ziggurat, where `ThreadLocalRandom` takes a lock and a logarithm.
    private static final Supplier<SplittableRandom> NORMALS = SplittableRandom::new;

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
    public static double normal(FunctionContext context) {
        return context.local(NORMALS).nextGaussian();
    }

    @SqlFunction(value = "rand random(BIGINT) -> DOUBLE", accepts = Accepts.NO_NARROWING)
    public static ScalarFunction bindUniform(CallSite call) {
        return bindSeeded(call, Primitive.DOUBLE, "seededUniform");
    }

    @SqlFunction(value = "randn(BIGINT) -> DOUBLE", accepts = Accepts.NO_NARROWING)
    public static ScalarFunction bindNormal(CallSite call) {
        return bindSeeded(call, Primitive.DOUBLE, "seededNormal");
    }

    private static ScalarFunction bindSeeded(CallSite call, DataType result, String method) {
        return call.returning(result)
                .passing()
                .seeingNull(0)
                .with(Trait.NONDETERMINISTIC)
                .to(Randoms.class, method, XorShift.seededBy(call, 0));
    }

    public static double seededUniform(XorShift sequence) {
        synchronized (sequence) {
            return sequence.nextDouble();
        }
    }

    public static double seededNormal(XorShift sequence) {
        synchronized (sequence) {
            return sequence.nextGaussian();
        }
    }

    @SqlFunction(
            value = "uuid() -> STRING",
            traits = Trait.NONDETERMINISTIC,
            doc = "A random UUID of version 4, with an optional seed. It is not fit to be a secret.")
    public static long uuid(FunctionContext context) {
        return uuidFrom(context, context.local(UUID_BITS));
    }

    @SqlFunction(value = "uuid(BIGINT) -> STRING", accepts = Accepts.NO_NARROWING)
    public static ScalarFunction bindUuid(CallSite call) {
        return bindSeeded(call, Primitive.STRING, "seededUuid");
    }

    public static long seededUuid(FunctionContext context, XorShift sequence) {
        synchronized (sequence) {
            return uuidFrom(context, sequence);
        }
    }

    private static long uuidFrom(FunctionContext context, RandomGenerator random) {
        long high = (random.nextLong() & ~0xF000L) | 0x4000;
        long low = random.nextLong() >>> 2 | Long.MIN_VALUE;
        long text = context.allocateResult(UUID_LENGTH);
        // Each half is written where its longest group belongs, and the other groups are moved from there.
        HexDigits.LOWER.putNumber(text, high);
        long middle = Memory.getLong(text + 8);
        HexDigits.LOWER.putNumber(text + 20, low);
        putGroup(text + 8, (int) middle);
        putGroup(text + 13, (int) (middle >>> Integer.SIZE));
        putGroup(text + 18, Memory.getInt(text + 20));
        Memory.putByte(text + 23, (byte) '-');
        return text;
    }

    private static void putGroup(long target, int digits) {
        Memory.putByte(target, (byte) '-');
        Memory.putInt(target + 1, digits);
    }

    /// The analyzer passes a random number from 0 up to 1, which has the call's seed.
    public static ScalarFunction bindText() {
        return new Binding("randstr", List.of(Primitive.INT, Primitive.DOUBLE), Primitive.STRING)
                .canFail()
                .to(Randoms.class, "text");
    }

    public static long text(FunctionContext context, int length, double draw) {
        if (length < 0) {
            throw Errors.invalidArgument("the length of randstr cannot be negative");
        }
        SplittableRandom random = new SplittableRandom(Double.doubleToLongBits(draw));
        long result = context.allocateResult(length);
        for (int i = 0; i < length; i++) {
            Memory.putByte(result + i, (byte) ALPHABET.charAt(random.nextInt(ALPHABET.length())));
        }
        return result;
    }

    @SqlFunction(
            value = "monotonically_increasing_id() -> BIGINT",
            traits = Trait.NONDETERMINISTIC,
            doc = "A number that is unique and grows with the order of the rows, with gaps.")
    public static long increasingId(FunctionContext context) {
        return RowCounter.next(context);
    }
}
