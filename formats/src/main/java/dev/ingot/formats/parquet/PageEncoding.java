package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;

/// How a page lays out its values or levels.
enum PageEncoding {
    PLAIN(0),
    PLAIN_DICTIONARY(2),
    RLE(3),
    BIT_PACKED(4),
    DELTA_BINARY_PACKED(5),
    DELTA_LENGTH_BYTE_ARRAY(6),
    DELTA_BYTE_ARRAY(7),
    RLE_DICTIONARY(8),
    BYTE_STREAM_SPLIT(9);

    final int number;

    PageEncoding(int number) {
        this.number = number;
    }

    static PageEncoding of(int number) {
        for (PageEncoding encoding : values()) {
            if (encoding.number == number) {
                return encoding;
            }
        }
        throw QueryException.unsupported("the encoding number " + number);
    }

    boolean suits(PhysicalType physical) {
        return switch (this) {
            case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY -> true;
            case RLE -> physical == PhysicalType.BOOLEAN;
            case BIT_PACKED -> false;
            case DELTA_BINARY_PACKED -> physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
            case DELTA_LENGTH_BYTE_ARRAY -> physical == PhysicalType.BYTE_ARRAY;
            case DELTA_BYTE_ARRAY ->
                physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case BYTE_STREAM_SPLIT -> physical != PhysicalType.BOOLEAN && physical != PhysicalType.BYTE_ARRAY;
        };
    }
}
