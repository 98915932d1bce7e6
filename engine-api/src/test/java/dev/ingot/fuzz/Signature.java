package dev.ingot.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A line of a list of functions, such as `STRING COUNT -> STRING ; left($0, $1) ; same`.
///
/// @param duckDb null if DuckDB has nothing of the same meaning
record Signature(
        List<String> parameters,
        Type result,
        double magnitude,
        String spark,
        @Nullable String duckDb) {
    static List<Signature> read(String resource) {
        try (InputStream stream = Signature.class.getResourceAsStream(resource)) {
            return new String(stream.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Signature::parse)
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Signature parse(String line) {
        String[] fields = line.split(" +(;|->) +", 3);
        String[] forms = fields[2].split(" +; +", 2);
        String[] result = fields[1].split(" ", 2);
        return new Signature(
                List.of(fields[0].split(" ", -1)),
                type(result[0]),
                result.length > 1 ? Double.parseDouble(result[1]) : Value.UNKNOWN,
                forms[0],
                forms.length == 1 ? null : forms[1].equals("same") ? forms[0] : forms[1]);
    }

    static Type type(String name) {
        return Stream.of(
                        Type.BOOLEAN,
                        Type.TINYINT,
                        Type.INT,
                        Type.BIGINT,
                        Type.FLOAT,
                        Type.DOUBLE,
                        Type.STRING,
                        Type.DATE,
                        Type.TIMESTAMP,
                        Type.ARRAY,
                        Type.STRUCT,
                        Type.decimal(9, 2),
                        Type.decimal(9, 1))
                .filter(type -> type.name(Dialect.SPARK).startsWith(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no type " + name));
    }

    boolean suits(Generator generator) {
        return duckDb != null || !generator.portable;
    }
}
