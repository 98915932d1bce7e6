package dev.ingot.spark.data;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/// Spark's RDDs and iterators, from Java.
public final class Rdds {
    /// What a task does with its partition. It travels to the executors with all that it captures.
    public interface PartitionFunction<T, R> extends Serializable {
        scala.collection.Iterator<R> apply(scala.collection.Iterator<T> partition);
    }

    private Rdds() {}

    public static <T, R> RDD<R> mapPartitions(RDD<T> rdd, Class<? super R> result, PartitionFunction<T, R> function) {
        // The public method would first search the function's bytecode for what a Scala closure captures by mistake.
        return rdd.mapPartitionsInternal(
                (Function1<scala.collection.Iterator<T>, scala.collection.Iterator<R>> & Serializable) function::apply,
                false,
                ClassTag.apply(result));
    }

    public static <T> Seq<T> seq(List<T> list) {
        return CollectionConverters.asScala(list).toList();
    }

    /// What `elements` gives until it gives null. It is asked only when the next element is.
    public static <T> scala.collection.Iterator<T> iterator(Supplier<@Nullable T> elements) {
        return CollectionConverters.asScala(new Iterator<T>() {
            private @Nullable T ahead;
            private boolean ended;

            @Override
            public boolean hasNext() {
                if (ahead == null && !ended) {
                    ahead = elements.get();
                    ended = ahead == null;
                }
                return !ended;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                T element = Objects.requireNonNull(ahead);
                ahead = null;
                return element;
            }
        });
    }
}
