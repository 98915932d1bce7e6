package dev.ingot.runtime.vector;

import dev.ingot.runtime.memory.Allocator;

/// Brings vectors in any encoding into one [ColumnFormat]. For one thread.
///
/// A result lasts until the next call, and its views point at the input's bytes. Buffers are allocated when first
/// needed and go with the allocator.
public final class Decoder {
    private final ColumnFormat format;
    private final Allocator allocator;
    private final int capacity;
    private long values;
    private long validity;
    private long sources;
    private long targets;
    private long bytes;
    private long bytesCapacity;

    /// A decoder for vectors of at most `capacity` rows.
    public Decoder(ColumnFormat format, Allocator allocator, int capacity) {
        this.format = format;
        this.allocator = allocator;
        this.capacity = capacity;
    }

    /// The selected rows at the positions they have, with the other rows arbitrary; `vector` itself if it already fits.
    public ColumnVector decode(ColumnVector vector, long selection, int count) {
        if (vector.encoding() == format.encoding() && vector.dictionary() == format.dictionary()) {
            return vector;
        }
        return convert(vector, new Moves(selection, selection, count), vector.validity());
    }

    /// The selected rows at positions 0 to `count - 1`.
    public ColumnVector gather(ColumnVector vector, long selection, int count) {
        if (Selections.isDense(selection, count)) {
            return decode(vector, selection, count);
        }
        long gathered = vector.validity() == 0 ? 0 : gatherBits(vector.validity(), selection, count);
        return convert(vector, new Moves(selection, Selections.IDENTITY, count), gathered);
    }

    private ColumnVector convert(ColumnVector vector, Moves rows, long resultValidity) {
        Encoding encoding = format.encoding();
        if (values == 0) {
            values = allocator.allocate((capacity + (encoding == Encoding.OFFSETS ? 1L : 0L)) * encoding.width());
        }
        Dictionary wanted = format.dictionary();
        Dictionary found = vector.dictionary();
        if (wanted != null && wanted != found) {
            encode(vector, withoutNulls(vector, rows), wanted);
        } else if (encoding == Encoding.OFFSETS) {
            concatenate(vector, rows);
        } else if (found != null && wanted == null && found.entries().encoding() == Encoding.VIEWS) {
            withoutNulls(vector, rows)
                    .viewsOfCodes(
                            vector.values(),
                            vector.encoding().width(),
                            found.entries().values(),
                            values);
        } else if (found != null && wanted == null) {
            move(found.entries(), throughCodes(vector, withoutNulls(vector, rows)));
        } else {
            move(vector, vector.encoding() == Encoding.OFFSETS ? withoutNulls(vector, rows) : rows);
        }
        return new ColumnVector(encoding, values, resultValidity, bytes, wanted);
    }

    private void move(ColumnVector from, Moves moves) {
        if (from.encoding() == Encoding.OFFSETS) {
            moves.offsetsToViews(from.values(), from.bytes(), values);
        } else {
            moves.values(
                    from.values(),
                    from.encoding().width(),
                    values,
                    format.encoding().width());
        }
    }

    private Moves withoutNulls(ColumnVector vector, Moves moves) {
        if (vector.validity() == 0) {
            return moves;
        }
        allocatePositions();
        int kept = 0;
        for (int i = 0; i < moves.count(); i++) {
            int source = (int) moves.source(i);
            Selections.put(sources, kept, source);
            Selections.put(targets, kept, (int) moves.target(i));
            kept += Bitmaps.get(vector.validity(), source) ? 1 : 0;
        }
        return new Moves(sources, targets, kept);
    }

    /// The same moves, but from the dictionary entries that the rows' codes name.
    private Moves throughCodes(ColumnVector codes, Moves moves) {
        if (codes.encoding() == Encoding.INT32 && Selections.isDense(moves.sources(), moves.count())) {
            return new Moves(codes.values(), moves.targets(), moves.count());
        }
        allocatePositions();
        new Moves(moves.sources(), Selections.IDENTITY, moves.count())
                .values(codes.values(), codes.encoding().width(), sources, Integer.BYTES);
        return new Moves(sources, moves.targets(), moves.count());
    }

    private void allocatePositions() {
        if (sources == 0) {
            sources = allocator.allocate(2L * capacity * Integer.BYTES);
            targets = sources + (long) capacity * Integer.BYTES;
        }
    }

    private long gatherBits(long bitmap, long selection, int count) {
        if (validity == 0) {
            validity = allocator.allocate(Bitmaps.bytesFor(capacity));
        }
        Bitmaps.gather(bitmap, selection, count, validity);
        return validity;
    }

    /// Lays strings end to end. NULLs and rows that are not selected become empty.
    private void concatenate(ColumnVector vector, Moves moves) {
        int end = 0;
        int nextRow = 0;
        for (int i = 0; i < moves.count(); i++) {
            while (nextRow <= moves.target(i)) {
                Selections.put(values, nextRow++, end);
            }
            int source = (int) moves.source(i);
            if (!vector.isNull(source)) {
                int length = Strings.length(vector, source);
                reserveBytes((long) end + length);
                Strings.copy(Strings.address(vector, source), bytes + end, length);
                end += length;
            }
        }
        Selections.put(values, nextRow, end);
    }

    private void reserveBytes(long needed) {
        Encoding.checkOffsetsReach(needed);
        if (needed >= bytesCapacity) {
            long grown = Math.max(2 * needed, capacity);
            bytes = bytes == 0 ? allocator.allocate(grown) : allocator.reallocate(bytes, grown);
            bytesCapacity = grown;
        }
    }

    private void encode(ColumnVector vector, Moves moves, Dictionary dictionary) {
        for (int i = 0; i < moves.count(); i++) {
            int source = (int) moves.source(i);
            int code = dictionary.find(Strings.address(vector, source), Strings.length(vector, source));
            if (code < 0) {
                throw new IllegalStateException("a row's value is missing from its column's dictionary");
            }
            Integers.put(values, format.encoding().width(), (int) moves.target(i), code);
        }
    }
}
