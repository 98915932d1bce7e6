package dev.ingot.formats.parquet;

/// What a schema element's values mean: its logical type or, in older files, its converted type.
sealed interface Annotation {
    enum Simple implements Annotation {
        NONE,
        /// Every value is NULL.
        UNKNOWN,
        TEXT,
        DATE,
        FLOAT16,
        UUID,
        LIST,
        MAP
    }

    record Decimal(int precision, int scale) implements Annotation {}

    record Integral(int bits, boolean signed) implements Annotation {}

    /// Its unit is 1 for milliseconds, 2 for microseconds and 3 for nanoseconds.
    record Timestamp(boolean instant, int unit) implements Annotation {}

    /// A meaning that no SQL type here has.
    record Foreign(String name) implements Annotation {}

    static Annotation ofConvertedType(int number, int precision, int scale) {
        return switch (number) {
            case 0, 4, 19 -> Simple.TEXT; // UTF8, ENUM, JSON
            case 1, 2 -> Simple.MAP; // MAP, MAP_KEY_VALUE
            case 3 -> Simple.LIST;
            case 5 -> new Decimal(precision, scale);
            case 6 -> Simple.DATE;
            case 7, 8 -> new Foreign("TIME");
            case 9, 10 -> new Timestamp(true, number - 8);
            case 11, 12, 13, 14 -> new Integral(Byte.SIZE << (number - 11), false);
            case 15, 16, 17, 18 -> new Integral(Byte.SIZE << (number - 15), true);
            case 21 -> new Foreign("INTERVAL");
            default -> Simple.NONE;
        };
    }

    /// A logical type that is not known here leaves the values as they are stored.
    static Annotation readLogicalType(ThriftReader in) {
        Annotation annotation = Simple.NONE;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            annotation = switch (field) {
                case 5 -> readDecimal(in);
                case 8 -> readTimestamp(in);
                case 10 -> readIntegral(in);
                default -> {
                    in.skip();
                    yield withoutParameters(field);
                }
            };
        }
        return annotation;
    }

    private static Annotation withoutParameters(int member) {
        return switch (member) {
            case 1, 4, 12 -> Simple.TEXT; // STRING, ENUM, JSON
            case 2 -> Simple.MAP;
            case 3 -> Simple.LIST;
            case 6 -> Simple.DATE;
            case 7 -> new Foreign("TIME");
            case 11 -> Simple.UNKNOWN;
            case 14 -> Simple.UUID;
            case 15 -> Simple.FLOAT16;
            default -> Simple.NONE;
        };
    }

    private static Annotation readDecimal(ThriftReader in) {
        int scale = 0;
        int precision = 0;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> scale = in.int32();
                case 2 -> precision = in.int32();
                default -> in.skip();
            }
        }
        return new Decimal(precision, scale);
    }

    private static Annotation readTimestamp(ThriftReader in) {
        boolean instant = false;
        int unit = 0;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> instant = in.bool();
                case 2 -> unit = in.member();
                default -> in.skip();
            }
        }
        return unit >= 1 && unit <= 3 ? new Timestamp(instant, unit) : new Foreign("TIMESTAMP in an unknown unit");
    }

    private static Annotation readIntegral(ThriftReader in) {
        int bits = 0;
        boolean signed = true;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> bits = in.int32();
                case 2 -> signed = in.bool();
                default -> in.skip();
            }
        }
        return new Integral(bits, signed);
    }
}
