package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import java.util.List;
import java.util.function.Function;

/// Encodes one column of a table that is being built.
interface ColumnLoader {
    /// The vectors of each row group, all in one layout.
    record Loaded(ColumnFormat layout, List<ColumnVector> vectors) {
        /// Converts every piece, in parallel.
        static Loaded converting(
                ColumnFormat layout,
                List<Piece> pieces,
                Function<Piece, ColumnVector> conversion,
                QueryResources resources) {
            ColumnVector[] vectors = new ColumnVector[pieces.size()];
            resources.forEach(vectors.length, index -> vectors[index] = conversion.apply(pieces.get(index)));
            return new Loaded(layout, List.of(vectors));
        }
    }

    /// Collects one thread's rows until there are enough for a row group.
    interface Stage {
        void append(ColumnVector vector, int count);

        /// The total length of the strings that are staged.
        default long stringBytes() {
            return 0;
        }

        /// Encodes the staged rows, and starts afresh.
        Piece seal();
    }

    /// A stage for one thread. `scratch` must stay open until the column is complete.
    Stage stage(Allocator scratch);

    /// Brings every piece into the narrowest layout that suits them all.
    Loaded complete(List<Piece> pieces, QueryResources resources);
}
