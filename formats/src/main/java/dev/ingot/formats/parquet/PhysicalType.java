package dev.ingot.formats.parquet;

/// How values are stored, in the order of the format's numbers.
enum PhysicalType {
    BOOLEAN(0),
    INT32(4),
    INT64(8),
    INT96(12),
    FLOAT(4),
    DOUBLE(8),
    BYTE_ARRAY(0),
    FIXED_LEN_BYTE_ARRAY(0);

    private final int length;

    PhysicalType(int length) {
        this.length = length;
    }

    /// The bytes of one value, or 0 if the type alone does not say.
    int length() {
        return length;
    }

    @SuppressWarnings("EnumOrdinal")
    int number() {
        return ordinal();
    }

    static PhysicalType read(ThriftReader in) {
        int number = in.size();
        ThriftReader.expect(number < values().length);
        return values()[number];
    }
}
