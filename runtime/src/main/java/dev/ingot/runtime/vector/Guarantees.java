package dev.ingot.runtime.vector;

import dev.ingot.runtime.type.Range;
import org.jspecify.annotations.Nullable;

/// What Ingot measured itself about a column that cannot change. Checks are removed on the strength of these, so
/// nothing that a file's footer or a sketch merely claims belongs here.
///
/// @param nullable whether a row may be NULL
/// @param range holds every value that is not NULL, for a type carried as an integer
/// @param unique no row is NULL and no two are equal
/// @param ascending no row is NULL and none is less than the one before, from the first morsel to the last
/// @param stable the bytes of strings stay where they are until the query ends, so operators need not copy them
/// @param ascii no string has a byte beyond ASCII, so each byte is a character
public record Guarantees(
        boolean nullable, @Nullable Range range, boolean unique, boolean ascending, boolean stable, boolean ascii) {
    public static final Guarantees NONE = new Guarantees(true, null, false, false, false);

    public Guarantees(boolean nullable, @Nullable Range range, boolean unique, boolean ascending, boolean stable) {
        this(nullable, range, unique, ascending, stable, false);
    }
}
