package dev.ingot.formats.file;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Views;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Where one file's rows get a column of the table from.
public sealed interface Origin {
    /// A column of the file, in the type that it has there.
    record Stored(int column, DataType type) implements Origin {}

    /// The value of a partition, or NULL for a column that the file lacks.
    record Constant(DataType type, @Nullable Object value) implements Origin {
        Zone zone() {
            return switch (value) {
                case null -> Zone.ALL_NULL;
                case String text -> Zone.ofStrings(false, Bytes.utf8(text), Bytes.utf8(text));
                case Double number -> Zone.ofFloating(false, number, number);
                case BigDecimal _, Boolean _ -> new Zone(false, false, null);
                default -> {
                    long number = ((Number) value).longValue();
                    yield Zone.ofIntegers(false, new Range(number, number));
                }
            };
        }

        /// @param zeros enough zero bytes for a batch in any encoding
        ColumnVector vector(long zeros, Arena arena) {
            Encoding encoding = Encoding.plain(type);
            if (value == null) {
                return new ColumnVector(encoding, zeros, zeros);
            }
            long entry = arena.allocate(Views.BYTES);
            switch (value) {
                case String text -> {
                    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                    Views.put(entry, arena.copyOf(bytes), bytes.length);
                }
                case Boolean truth -> Memory.putLong(entry, truth ? 1 : 0);
                case Double number -> Memory.putDouble(entry, number);
                case BigDecimal number -> {
                    Memory.putLong(entry, Int128.low(number));
                    Memory.putLong(entry + Long.BYTES, Int128.high(number));
                }
                default -> Memory.putLong(entry, ((Number) value).longValue());
            }
            return new ColumnVector(
                    Encoding.INT8, zeros, 0, 0, new Dictionary(new ColumnVector(encoding, entry, 0), 1, false));
        }
    }
}
