package dev.ingot.runtime.type;

/// The types that have no parameters.
public enum Primitive implements DataType {
    VOID(Carrier.INT),
    BOOLEAN(Carrier.BOOLEAN),
    TINYINT(Carrier.INT),
    SMALLINT(Carrier.INT),
    INT(Carrier.INT),
    BIGINT(Carrier.LONG),
    FLOAT(Carrier.FLOAT),
    DOUBLE(Carrier.DOUBLE),
    STRING(Carrier.BYTES),
    BINARY(Carrier.BYTES),
    DATE(Carrier.INT),
    TIMESTAMP(Carrier.LONG),
    TIMESTAMP_NTZ(Carrier.LONG);

    private final Carrier carrier;

    Primitive(Carrier carrier) {
        this.carrier = carrier;
    }

    @Override
    public String sql() {
        return name();
    }

    @Override
    public Carrier carrier() {
        return carrier;
    }
}
