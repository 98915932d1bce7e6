package dev.ingot.runtime.sort;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Views;
import java.util.List;

/// Maps values of a key column to unsigned integers of `bits` bits, in the order that the key asks for.
///
/// @param min what is subtracted from an integer
record KeyField(Kind kind, SortKey key, Encoding encoding, long min, int bits) {
    /// The bytes of a string that go into one word; the word's last byte tells how many there are.
    static final int TEXT_BYTES = 7;

    /// That last byte when the string goes on. The empty string has 1, which leaves both extreme words to NULL.
    private static final int TEXT_GOES_ON = TEXT_BYTES + 2;

    enum Kind {
        NULL_FLAG,
        /// An integer or a dictionary code. One of 128 bits is clamped to 64, which tells most of them apart.
        INTEGER,
        HIGH_HALF,
        LOW_HALF,
        FLOATING,
        TEXT
    }

    /// The fields that together order the values of a key that are not NULL. The first does so alone, up to ties.
    static List<KeyField> of(SortKey key, RowLayout layout) {
        ColumnFormat format = layout.formats().get(key.column());
        if (format.type() instanceof NestedType) {
            throw QueryException.unsupported("ordering by " + format.type().sql());
        }
        Encoding encoding = layout.encoding(key.column());
        int bits = Math.min(Long.SIZE, encoding.width() * Byte.SIZE);
        Dictionary dictionary = format.dictionary();
        Range known =
                dictionary == null ? format.guarantees().range() : new Range(0, Math.max(0, dictionary.size() - 1));
        return switch (encoding) {
            case INT8, INT16, INT32, INT64, INT128 -> {
                Range range = known == null ? new Range(-1L << (bits - 1), ~(-1L << (bits - 1))) : known;
                int spanBits = Long.SIZE - Long.numberOfLeadingZeros((range.max() - range.min()) | 1);
                KeyField integer = new KeyField(Kind.INTEGER, key, encoding, range.min(), spanBits);
                yield encoding == Encoding.INT128 && known == null
                        ? List.of(
                                integer,
                                new KeyField(Kind.HIGH_HALF, key, encoding, 0, bits),
                                new KeyField(Kind.LOW_HALF, key, encoding, 0, bits))
                        : List.of(integer);
            }
            case FLOAT32, FLOAT64 -> List.of(new KeyField(Kind.FLOATING, key, encoding, 0, bits));
            case OFFSETS, VIEWS -> List.of(new KeyField(Kind.TEXT, key, encoding, 0, bits));
        };
    }

    static KeyField nullFlag(SortKey key) {
        return new KeyField(Kind.NULL_FLAG, key, Encoding.INT8, 0, 1);
    }

    /// What stands for NULL: nothing is less if NULLs come first, and nothing greater otherwise.
    long ofNull() {
        return key.nullsFirst() ? 0 : -1L >>> -bits;
    }

    /// What stands for the value at an address; for a string, for its first bytes.
    long ofValue(long value) {
        return switch (kind) {
            case NULL_FLAG -> key.nullsFirst() ? 1 : 0;
            case INTEGER -> directed(integer(value) - min);
            case HIGH_HALF -> directed(Memory.getLong(value + Long.BYTES) ^ Long.MIN_VALUE);
            case LOW_HALF -> directed(Memory.getLong(value));
            case FLOATING -> directed(floating(value));
            case TEXT -> ofText(Views.address(value), Views.length(value));
        };
    }

    /// Whether what lies in the place of a NULL may be read as a value.
    boolean isNumber() {
        return kind != Kind.TEXT;
    }

    /// Shifts what stands for each of `count` numbers, which lie `stride` bytes apart, into a word.
    void appendNumbers(long values, long stride, int count, long[] words) {
        if (kind == Kind.INTEGER && encoding != Encoding.INT128) {
            appendIntegers(values, stride, count, words);
            return;
        }
        long mask = -1L >>> -bits;
        for (int i = 0; i < count; i++) {
            words[i] = words[i] << bits | (ofValue(values + i * stride) & mask);
        }
    }

    /// Puts what stands for NULL in the place of the number that was appended last, without a branch on the flags.
    void replaceNulls(long flags, long stride, int count, long[] words) {
        long mask = -1L >>> -bits;
        long ofNull = ofNull();
        for (int i = 0; i < count; i++) {
            words[i] ^= (words[i] ^ ofNull) & mask & -(long) Memory.getByte(flags + i * stride);
        }
    }

    private void appendIntegers(long values, long stride, int count, long[] words) {
        int width = encoding.width();
        long mask = -1L >>> -bits;
        long flip = key.ascending() ? 0 : mask;
        for (int i = 0; i < count; i++) {
            words[i] = words[i] << bits | (((Integers.get(values + i * stride, width, 0) - min) ^ flip) & mask);
        }
    }

    long ofText(long address, int length) {
        long bytes = Long.reverseBytes(Memory.getPartialLong(address, Math.min(length, TEXT_BYTES)));
        return directed(bytes | (Math.min(length, TEXT_BYTES + 1) + 1));
    }

    /// Whether the strings that gave `word` have more bytes.
    boolean goesOn(long word) {
        return (directed(word) & 0xFF) == TEXT_GOES_ON;
    }

    private long directed(long ascending) {
        return key.ascending() ? ascending : ~ascending & -1L >>> -bits;
    }

    private long integer(long value) {
        return switch (encoding) {
            case INT8 -> Memory.getByte(value);
            case INT16 -> Memory.getShort(value);
            case INT32 -> Memory.getInt(value);
            case INT128 -> {
                long low = Memory.getLong(value);
                long high = Memory.getLong(value + Long.BYTES);
                yield high == low >> 63 ? low : Long.MAX_VALUE ^ high >> 63;
            }
            default -> Memory.getLong(value);
        };
    }

    /// Adding zero turns -0.0 into 0.0, and the conversions to bits give every NaN the same, positive pattern.
    private long floating(long value) {
        long pattern = encoding == Encoding.FLOAT32
                ? (long) Float.floatToIntBits(Memory.getFloat(value) + 0.0f) << Integer.SIZE
                : Double.doubleToLongBits(Memory.getDouble(value) + 0.0);
        return (pattern ^ (pattern >> 63 | Long.MIN_VALUE)) >>> -bits;
    }
}
