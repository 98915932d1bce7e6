package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;

/// Gives stored values their SQL type, and checks that it holds them.
record TypedValues(FileColumn.Leaf leaf, StoredValues stored, Buffer output, Buffer verdicts) implements ValueReader {
    @Override
    public void skip(int count) {
        stored.skip(count);
    }

    @Override
    public ColumnVector read(int count) {
        ColumnVector vector = leaf.conversion().apply(leaf, stored.read(count), count, output);
        Range valid = leaf.valid();
        if (valid != null) {
            long mask = verdicts.reserve(Masks.bytesFor(count));
            RangeKernel.integers(vector.values(), vector.encoding().width(), count, valid, mask);
            if (Masks.count(mask, count) < count) {
                throw leaf.type() == Primitive.DATE || leaf.type() == Primitive.TIMESTAMP
                        ? QueryException.unsupported(
                                "a date before 1582-10-15 or a timestamp before 1900 in the Julian calendar")
                        : Conversion.tooLarge(leaf.type());
            }
        }
        return vector;
    }
}
