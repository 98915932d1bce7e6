package dev.ingot.runtime.partition;

import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import org.jspecify.annotations.Nullable;

/// What a [BatchCodec] measures of a column as it narrows it: whether it has a NULL, and the range of its integers.
public final class ColumnExtent {
    private boolean nullable;
    private boolean wide;
    private @Nullable Range range;

    public void add(ColumnExtent other) {
        nullable |= other.nullable;
        wide |= other.wide;
        if (other.range != null) {
            add(other.range);
        }
    }

    /// The format in which to read back the values that were written in `written`.
    public ColumnFormat format(ColumnFormat written) {
        if (written.dictionary() != null) {
            return new ColumnFormat(written.type(), written.encoding(), written.dictionary(), guarantees(null, true));
        }
        Range known = wide ? null : range;
        Encoding plain = Encoding.plain(written.type());
        Encoding encoding =
                known != null ? Encoding.narrowest(known) : plain == Encoding.VIEWS ? Encoding.OFFSETS : plain;
        return new ColumnFormat(written.type(), encoding, null, guarantees(known, false));
    }

    void addNull() {
        nullable = true;
    }

    /// Notes an integer that does not fit in 64 bits.
    void addWide() {
        wide = true;
    }

    void add(Range other) {
        range = range == null ? other : range.span(other);
    }

    private Guarantees guarantees(@Nullable Range known, boolean stable) {
        return new Guarantees(nullable, known, false, false, stable);
    }
}
