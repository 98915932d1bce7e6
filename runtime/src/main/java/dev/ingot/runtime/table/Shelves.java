package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// The memory of one column, with a [Slab] for each encoding, so that the encodings that lose can be freed whole.
final class Shelves {
    private final Allocator allocator;
    private final Map<Encoding, Slab> slabs = new ConcurrentHashMap<>();
    private final Slab common;

    Shelves(Allocator allocator) {
        this.allocator = allocator;
        this.common = new Slab(allocator);
    }

    Slab of(Encoding encoding) {
        return slabs.computeIfAbsent(encoding, unused -> new Slab(allocator));
    }

    /// For what any encoding needs: validity bitmaps and the bytes of strings.
    Slab common() {
        return common;
    }

    /// Writes integers of `width` bytes in another encoding, which holds those that are not NULL.
    ColumnVector storeIntegers(long values, int width, int rows, Encoding encoding, long validity) {
        long stored = of(encoding).allocate((long) rows * encoding.width());
        for (int row = 0; row < rows; row++) {
            Integers.put(stored, encoding.width(), row, Integers.get(values, width, row));
        }
        return new ColumnVector(encoding, stored, validity);
    }

    /// Converts every piece, in parallel, and then frees all the encodings but that of `layout`.
    ColumnLoader.Loaded settle(
            ColumnFormat layout,
            List<Piece> pieces,
            Function<Piece, ColumnVector> conversion,
            QueryResources resources) {
        ColumnVector[] vectors = new ColumnVector[pieces.size()];
        resources.forEach(vectors.length, index -> vectors[index] = conversion.apply(pieces.get(index)));
        slabs.forEach((encoding, slab) -> {
            if (encoding != layout.encoding()) {
                slab.close();
            }
        });
        return new ColumnLoader.Loaded(layout, List.of(vectors));
    }
}
