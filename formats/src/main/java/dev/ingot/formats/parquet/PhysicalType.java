package dev.ingot.formats.parquet;

/// How values are stored, in the order of the format's numbers.
enum PhysicalType {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY;

    static PhysicalType read(ThriftReader in) {
        int number = in.size();
        ThriftReader.expect(number < values().length);
        return values()[number];
    }
}
