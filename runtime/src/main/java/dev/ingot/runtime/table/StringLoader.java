package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Loads repetitive strings as codes into one sorted dictionary, and others as offsets and bytes.
///
/// Each thread numbers the strings that it sees by itself, until one of them has seen too many. At the end the codes
/// are renumbered in place, or else spelled out.
final class StringLoader implements ColumnLoader {
    private static final int MOST_ENTRIES = 1 << 18;

    /// After this many rows, a thread gives up at once if nearly every one has brought a new entry.
    private static final int TRIAL_ROWS = 1 << 15;

    private static final double HOPELESS_SHARE = 0.9;

    private static final long MOST_DICTIONARY_BYTES = 8 << 20;

    /// A dictionary this small pays even if nothing repeats, because joins repeat it.
    private static final int FEW_ENTRIES = 1024;

    private final DataType type;
    private final @Nullable Dictionary inherited;
    private final Slab slab;
    private volatile boolean tooVaried;

    StringLoader(DataType type, @Nullable Dictionary inherited, Slab slab) {
        this.type = type;
        this.inherited = inherited;
        this.slab = slab;
        // Codes would compare as the bytes do, which is not how nested values compare.
        this.tooVaried = type instanceof NestedType;
    }

    @Override
    public Stage stage(Allocator scratch) {
        return new StringStage(scratch);
    }

    @Override
    public Loaded complete(List<Piece> pieces, QueryResources resources) {
        List<Interner> interners = pieces.stream()
                .map(Piece::interner)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Dictionary dictionary = tooVaried
                ? null
                : choose(interners, pieces.stream().mapToLong(Piece::rows).sum());
        if (dictionary == null) {
            return Loaded.converting(
                    new ColumnFormat(type, Encoding.OFFSETS, null, Guarantees.NONE), pieces, this::spellOut, resources);
        }
        Map<Interner, int[]> renumberings = new HashMap<>();
        for (Interner interner : interners) {
            int[] codes = new int[interner.size()];
            Arrays.setAll(codes, code -> dictionary.find(interner.address(code), interner.length(code)));
            renumberings.put(interner, codes);
        }
        ColumnFormat layout =
                new ColumnFormat(type, SortedStrings.codeEncoding(dictionary.size()), dictionary, Guarantees.NONE);
        return Loaded.converting(
                layout,
                pieces,
                piece -> renumber(piece, Objects.requireNonNull(renumberings.get(piece.interner())), layout),
                resources);
    }

    private @Nullable Dictionary choose(List<Interner> interners, long rows) {
        int most = Math.clamp(rows / 2, FEW_ENTRIES, MOST_ENTRIES);
        if (inherited == null && interners.stream().anyMatch(interner -> interner.size() > most)) {
            return null;
        }
        SortedStrings strings = new SortedStrings();
        for (Interner interner : interners) {
            for (int code = 0; code < interner.size() && strings.size() <= MOST_ENTRIES; code++) {
                strings.add(interner.address(code), interner.length(code));
            }
        }
        int size = strings.size();
        if (inherited != null && strings.isWithin(inherited)) {
            return inherited;
        }
        if (size == 0 || size > most) {
            return null;
        }
        return strings.toDictionary(slab.allocate((long) size * Views.BYTES), slab::copyOf);
    }

    private ColumnVector renumber(Piece piece, int[] codes, ColumnFormat layout) {
        ColumnVector vector = piece.vector();
        Encoding encoding = layout.encoding();
        long target =
                vector.encoding() == encoding ? vector.values() : slab.allocate((long) piece.rows() * encoding.width());
        long values = vector.values();
        int width = vector.encoding().width();
        int targetWidth = encoding.width();
        // A NULL has the code 0, and a thread that saw only NULLs has no entry for it.
        int[] known = codes.length == 0 ? new int[1] : codes;
        for (int row = 0, rows = piece.rows(); row < rows; row++) {
            Integers.put(target, targetWidth, row, known[(int) Integers.get(values, width, row)]);
        }
        if (target != vector.values()) {
            slab.discard(vector, piece.rows());
        }
        return new ColumnVector(encoding, target, vector.validity(), 0, layout.dictionary());
    }

    private ColumnVector spellOut(Piece piece) {
        ColumnVector vector = piece.vector();
        Interner interner = piece.interner();
        if (interner == null) {
            return vector;
        }
        long offsets = slab.allocate((piece.rows() + 1L) * Integer.BYTES);
        int end = 0;
        Memory.putInt(offsets, 0);
        for (int row = 0; row < piece.rows(); row++) {
            end += vector.isNull(row) ? 0 : interner.length((int) Integers.get(vector, row));
            Memory.putInt(offsets + (row + 1L) * Integer.BYTES, end);
        }
        ColumnVector spelled = new ColumnVector(Encoding.OFFSETS, offsets, vector.validity(), slab.allocate(end), null);
        for (int row = 0; row < piece.rows(); row++) {
            if (!vector.isNull(row)) {
                int code = (int) Integers.get(vector, row);
                Strings.copy(interner.address(code), Strings.address(spelled, row), interner.length(code));
            }
        }
        slab.discard(vector, piece.rows());
        return spelled;
    }

    private final class StringStage implements Stage {
        /// A code for each row while there is an interner; afterwards, offsets into [#bytes].
        private final StagingBuffer integers;

        private final StagingBuffer bytes;
        private final StagedNulls nulls;
        private @Nullable Interner interner;

        /// The last dictionary that a batch came with, and our code plus one for each entry that has been seen.
        private @Nullable Dictionary incoming;

        private int[] incomingCodes = {};
        private int rows;
        private long stringBytes;
        private long sealedRows;

        StringStage(Allocator scratch) {
            integers = new StagingBuffer(scratch);
            bytes = new StagingBuffer(scratch);
            nulls = new StagedNulls(scratch);
            interner = new Interner(scratch);
        }

        @Override
        public void append(ColumnVector vector, int count) {
            if (rows == 0 && tooVaried) {
                interner = null;
            }
            long target = integers.reserve((rows + count + 1L) * Integer.BYTES) + (long) rows * Integer.BYTES;
            nulls.append(vector, count, rows);
            if (interner == null) {
                appendBytes(vector, count, target);
            } else {
                appendCodes(interner, vector, count, target);
            }
            Encoding.checkOffsetsReach(stringBytes);
            rows += count;
        }

        private void appendBytes(ColumnVector vector, int count, long offsets) {
            for (int row = 0; row < count; row++) {
                Memory.putInt(offsets + (long) row * Integer.BYTES, (int) stringBytes);
                if (!vector.isNull(row)) {
                    int length = Strings.length(vector, row);
                    Strings.copy(
                            Strings.address(vector, row), bytes.reserve(stringBytes + length) + stringBytes, length);
                    stringBytes += length;
                }
            }
            Memory.putInt(offsets + (long) count * Integer.BYTES, (int) stringBytes);
        }

        private void appendCodes(Interner strings, ColumnVector vector, int count, long codes) {
            Dictionary dictionary = vector.dictionary();
            if (dictionary != null && dictionary != incoming) {
                incoming = dictionary;
                incomingCodes = new int[dictionary.size()];
            }
            for (int row = 0; row < count; row++) {
                int code = 0;
                if (!vector.isNull(row)) {
                    code = dictionary == null ? intern(strings, vector, row) : translate(strings, vector, row);
                    stringBytes += strings.length(code);
                }
                Memory.putInt(codes + (long) row * Integer.BYTES, code);
            }
        }

        private int translate(Interner strings, ColumnVector vector, int row) {
            int entry = (int) Integers.get(vector, row);
            if (incomingCodes[entry] == 0) {
                incomingCodes[entry] = intern(strings, vector, row) + 1;
            }
            return incomingCodes[entry] - 1;
        }

        private static int intern(Interner strings, ColumnVector vector, int row) {
            return strings.intern(Strings.address(vector, row), Strings.length(vector, row));
        }

        @Override
        public long stringBytes() {
            return stringBytes;
        }

        @Override
        public Piece seal() {
            long validity = nulls.seal(rows, slab);
            ColumnVector vector;
            if (interner == null) {
                long offsets = slab.copyOf(integers.address(), (rows + 1L) * Integer.BYTES);
                vector = new ColumnVector(
                        Encoding.OFFSETS, offsets, validity, slab.copyOf(bytes.address(), stringBytes), null);
            } else {
                vector = slab.storeIntegers(
                        integers.address(), Integer.BYTES, rows, SortedStrings.codeEncoding(interner.size()), validity);
                sealedRows += rows;
                boolean hopeless = sealedRows >= TRIAL_ROWS && interner.size() > HOPELESS_SHARE * sealedRows;
                if (hopeless || interner.size() > MOST_ENTRIES || interner.bytes() > MOST_DICTIONARY_BYTES) {
                    tooVaried = true;
                }
            }
            Piece piece = new Piece(rows, vector, interner);
            rows = 0;
            stringBytes = 0;
            return piece;
        }
    }
}
