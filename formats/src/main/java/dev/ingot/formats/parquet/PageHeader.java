package dev.ingot.formats.parquet;

import java.util.OptionalInt;

/// What precedes a page.
///
/// @param bytes the size of the page once decompressed
/// @param storedBytes its size in the file
/// @param values how many values it holds, NULLs included
/// @param repetitionEncoding with `definitionEncoding`, that of the levels in a page of version 1
/// @param repetitionBytes with `definitionBytes`, what a page of version 2 keeps uncompressed ahead of its values
record PageHeader(
        Kind kind,
        int bytes,
        int storedBytes,
        OptionalInt checksum,
        int values,
        int encoding,
        int repetitionEncoding,
        int definitionEncoding,
        int repetitionBytes,
        int definitionBytes,
        boolean compressed) {
    enum Kind {
        DATA,
        DICTIONARY,
        DATA_V2,
        OTHER
    }

    static PageHeader read(ThriftReader in) {
        int type = -1;
        int bytes = -1;
        int storedBytes = -1;
        OptionalInt checksum = OptionalInt.empty();
        Details details = new Details();
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> type = in.size();
                case 2 -> bytes = in.size();
                case 3 -> storedBytes = in.size();
                case 4 -> checksum = OptionalInt.of(in.int32());
                case 5 -> details.read(in, Kind.DATA);
                case 7 -> details.read(in, Kind.DICTIONARY);
                case 8 -> details.read(in, Kind.DATA_V2);
                default -> in.skip();
            }
        }
        Kind kind = switch (type) {
            case 0 -> Kind.DATA;
            case 2 -> Kind.DICTIONARY;
            case 3 -> Kind.DATA_V2;
            default -> Kind.OTHER;
        };
        ThriftReader.expect(kind == details.kind && type >= 0);
        ThriftReader.expect((long) details.repetitionBytes + details.definitionBytes <= Math.min(bytes, storedBytes));
        return new PageHeader(
                kind,
                bytes,
                storedBytes,
                checksum,
                details.values,
                details.encoding,
                details.repetitionEncoding,
                details.definitionEncoding,
                details.repetitionBytes,
                details.definitionBytes,
                details.compressed);
    }

    /// The fields of the header that each kind of page has to itself.
    private static final class Details {
        Kind kind = Kind.OTHER;
        int values;
        int encoding;
        int repetitionEncoding;
        int definitionEncoding;
        int repetitionBytes;
        int definitionBytes;
        boolean compressed = true;

        void read(ThriftReader in, Kind found) {
            kind = found;
            boolean second = found == Kind.DATA_V2;
            for (int field = in.struct(); field != 0; field = in.next(field)) {
                if (field == 1) {
                    values = in.size();
                } else if (field == (second ? 4 : 2)) {
                    encoding = in.size();
                } else if (field == 3 && found == Kind.DATA) {
                    definitionEncoding = in.size();
                } else if (field == 4 && found == Kind.DATA) {
                    repetitionEncoding = in.size();
                } else if (field == 5 && second) {
                    definitionBytes = in.size();
                } else if (field == 6 && second) {
                    repetitionBytes = in.size();
                } else if (field == 7 && second) {
                    compressed = in.bool();
                } else {
                    in.skip();
                }
            }
        }
    }
}
