package dev.ingot.runtime.sort;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A row's keys as a sequence of words, such that rows order as their words do, unsigned.
///
/// Words come in levels. Fields of fixed width are packed end to end, across words where need be, and each word is a
/// level. A string is a level of as many words as it needs, told apart by their depth.
final class NormalizedKey {
    /// The `bits` bits of a field that lie above its lowest `shift`.
    private record Slice(KeyField field, int valueOffset, int flagOffset, int shift, int bits) {}

    private final Slice[][] levels;

    NormalizedKey(RowLayout layout, List<SortKey> keys) {
        List<Slice[]> packed = new ArrayList<>();
        List<Slice> open = new ArrayList<>();
        int free = Long.SIZE;
        for (KeyField field : fields(layout, keys)) {
            int column = field.key().column();
            for (int left = field.bits(); left > 0; ) {
                if (free == 0 || (free < Long.SIZE && field.kind() == KeyField.Kind.TEXT)) {
                    packed.add(open.toArray(new Slice[0]));
                    open.clear();
                    free = Long.SIZE;
                }
                int bits = Math.min(left, free);
                left -= bits;
                free -= bits;
                open.add(new Slice(field, layout.valueOffset(column), layout.flagOffset(column), left, bits));
            }
        }
        packed.add(open.toArray(new Slice[0]));
        this.levels = packed.toArray(new Slice[0][]);
    }

    private static List<KeyField> fields(RowLayout layout, List<SortKey> keys) {
        List<KeyField> fields = new ArrayList<>();
        for (SortKey key : keys) {
            List<KeyField> values = KeyField.of(key, layout);
            if (layout.isNullable(key.column()) && values.getFirst().kind() != KeyField.Kind.TEXT) {
                fields.add(KeyField.nullFlag(key));
            }
            fields.addAll(values);
            if (layout.formats().get(key.column()).guarantees().unique()) {
                break;
            }
        }
        return fields;
    }

    int levels() {
        return levels.length;
    }

    long firstWord(long row) {
        return word(row, 0, 0);
    }

    /// The [#word] of each of `count` rows that lie `stride` bytes apart, made a field at a time.
    void words(long rows, int stride, int count, int level, int depth, long[] words) {
        if (depth > 0) {
            for (int i = 0; i < count; i++) {
                words[i] = word(rows + (long) i * stride, level, depth);
            }
            return;
        }
        Arrays.fill(words, 0, count, 0);
        for (Slice slice : levels[level]) {
            if (slice.bits() == slice.field().bits() && slice.field().isNumber()) {
                slice.field().appendNumbers(rows + slice.valueOffset(), stride, count, words);
                if (slice.flagOffset() >= 0) {
                    slice.field().replaceNulls(rows + slice.flagOffset(), stride, count, words);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    words[i] = append(words[i], slice, rows + (long) i * stride);
                }
            }
        }
    }

    /// Whether rows with the same first word tie.
    boolean isOneWord() {
        return levels.length == 1
                && (levels[0].length == 0 || levels[0][0].field().kind() != KeyField.Kind.TEXT);
    }

    /// A word for each row that rows which tie share. If the key [#isOneWord], no others do.
    void hashes(long rows, int stride, int count, long[] hashes) {
        words(rows, stride, count, 0, 0, hashes);
        for (int i = 0; i < count && !isOneWord(); i++) {
            long word = hashes[i];
            for (int level = 0, depth = 0; ; ) {
                depth = goesOn(level, word) ? depth + 1 : 0;
                if (depth == 0 && ++level == levels.length) {
                    break;
                }
                word = word(rows + (long) i * stride, level, depth);
                hashes[i] = Hashing.mix(hashes[i]) + word;
            }
        }
    }

    boolean ties(long leftRow, long rightRow) {
        long word = firstWord(leftRow);
        return word == firstWord(rightRow) && breakTie(word, leftRow, rightRow) == 0;
    }

    /// A depth above 0 is for rows whose word before it [#goesOn].
    long word(long row, int level, int depth) {
        if (depth > 0) {
            Slice text = levels[level][0];
            long view = row + text.valueOffset();
            int skipped = depth * KeyField.TEXT_BYTES;
            return text.field().ofText(Views.address(view) + skipped, Views.length(view) - skipped);
        }
        long word = 0;
        for (Slice slice : levels[level]) {
            word = append(word, slice, row);
        }
        return word;
    }

    private static long append(long word, Slice slice, long row) {
        long value = RowLayout.isNull(row, slice.flagOffset())
                ? slice.field().ofNull()
                : slice.field().ofValue(row + slice.valueOffset());
        return word << slice.bits() | (value >>> slice.shift() & -1L >>> -slice.bits());
    }

    /// Whether rows that tie on `word` have another word in the same level.
    boolean goesOn(int level, long word) {
        Slice[] slices = levels[level];
        return slices.length == 1
                && slices[0].field().kind() == KeyField.Kind.TEXT
                && slices[0].field().goesOn(word);
    }

    /// Whether one row sorts strictly before another, given their first words.
    boolean precedes(long leftWord, long leftRow, long rightWord, long rightRow) {
        return compare(leftWord, leftRow, rightWord, rightRow) < 0;
    }

    int compare(long leftWord, long leftRow, long rightWord, long rightRow) {
        return leftWord == rightWord
                ? breakTie(leftWord, leftRow, rightRow)
                : Long.compareUnsigned(leftWord, rightWord);
    }

    private int breakTie(long firstWord, long leftRow, long rightRow) {
        long left = firstWord;
        long right = firstWord;
        for (int level = 0, depth = 0; left == right; ) {
            depth = goesOn(level, left) ? depth + 1 : 0;
            if (depth == 0 && ++level == levels.length) {
                return 0;
            }
            left = word(leftRow, level, depth);
            right = word(rightRow, level, depth);
        }
        return Long.compareUnsigned(left, right);
    }
}
