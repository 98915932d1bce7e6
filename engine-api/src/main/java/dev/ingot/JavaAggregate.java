package dev.ingot;

/// One group's state for an aggregate function written in Java, for [Session#registerAggregate].
///
/// Beside [#merge], the class has one public method named `add`, which takes in a row, and one named `result`, which
/// takes nothing. Their signatures give the SQL types, as for a [JavaFunction], and primitives are never boxed.
///
/// ```java
/// public final class Product implements JavaAggregate<Product> {
///     private double product = 1;
///
///     public void add(double factor) { product *= factor; }
///     public void merge(Product other) { product *= other.product; }
///     public double result() { return product; }
/// }
/// ```
///
/// Rows with a NULL argument are skipped, and a group that is left without rows gives NULL. Rows and states arrive in
/// any order. One thread changes a state at a time, but several may read it, so `result` must change nothing. States
/// live on the heap until the query ends, and do not count towards `memory_limit`.
///
/// @param <S> the class itself
public interface JavaAggregate<S extends JavaAggregate<S>> {
    /// Takes in the rows of `other`, which must stay as it is, and share nothing with this that either may change.
    void merge(S other);
}
