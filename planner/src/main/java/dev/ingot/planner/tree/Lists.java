package dev.ingot.planner.tree;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/// The list operations that trees need and the JDK lacks.
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
    }

    /// Much cheaper than a stream on the short lists of a plan, above all before the JIT has run.
    public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> function) {
        List<R> mapped = new ArrayList<>(list.size());
        for (T element : list) {
            mapped.add(function.apply(element));
        }
        return Collections.unmodifiableList(mapped);
    }

    public static <T> List<T> filter(Collection<T> elements, Predicate<? super T> keep) {
        List<T> kept = new ArrayList<>(elements.size());
        for (T element : elements) {
            if (keep.test(element)) {
                kept.add(element);
            }
        }
        return Collections.unmodifiableList(kept);
    }

    public static <T> boolean any(Collection<T> elements, Predicate<? super T> test) {
        for (T element : elements) {
            if (test.test(element)) {
                return true;
            }
        }
        return false;
    }

    public static <T> boolean all(Collection<T> elements, Predicate<? super T> test) {
        return !any(elements, test.negate());
    }

    public static <T, R> List<R> flatMap(List<T> list, Function<? super T, ? extends List<? extends R>> function) {
        List<R> all = new ArrayList<>();
        for (T element : list) {
            all.addAll(function.apply(element));
        }
        return Collections.unmodifiableList(all);
    }

    /// Combines the elements at each position of two lists of one length.
    public static <A, B, R> List<R> zip(
            List<A> first, List<B> second, BiFunction<? super A, ? super B, ? extends R> combine) {
        return map(indexes(first.size()), i -> combine.apply(first.get(i), second.get(i)));
    }

    /// The numbers from zero up to, but not including, `count`.
    public static List<Integer> indexes(int count) {
        List<Integer> indexes = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            indexes.add(i);
        }
        return Collections.unmodifiableList(indexes);
    }

    /// Whether the lists hold the very same objects, which is how a rewrite of trees shows that it changed nothing.
    @SuppressWarnings("ReferenceEquality")
    public static <T> boolean same(List<T> first, List<T> second) {
        if (first.size() != second.size()) {
            return false;
        }
        for (int i = 0; i < first.size(); i++) {
            if (first.get(i) != second.get(i)) {
                return false;
            }
        }
        return true;
    }
}
