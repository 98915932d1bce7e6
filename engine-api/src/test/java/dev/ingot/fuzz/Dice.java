package dev.ingot.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Seeded choices.
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /// Both ends included.
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    long anyLong() {
        return random.nextLong();
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    /// A choice that is listed twice is twice as likely.
    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[below(choices.length)];
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    <T> List<T> several(int least, int most, Supplier<T> element) {
        return new ArrayList<>(
                Stream.generate(element).limit(between(least, most)).toList());
    }

    <T> List<T> shuffled(List<T> elements) {
        List<T> copy = new ArrayList<>(elements);
        Collections.shuffle(copy, random);
        return copy;
    }
}
