package dev.ingot.formats.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The schema that Spark keeps as JSON among a file's properties. Only it tells intervals from integers, and VOID
/// from BOOLEAN.
final class SparkSchema {
    private static final String KEY = "org.apache.spark.sql.parquet.row.metadata";
    private static final Set<String> TYPE_FIELDS = Set.of("type", "elementType", "keyType", "valueType");
    private static final Set<String> NOT_LEAVES = Set.of("struct", "array", "map", "udt");

    private SparkSchema() {}

    static boolean isNeededFor(DataType leaf) {
        return leaf == Primitive.VOID || leaf instanceof IntervalType;
    }

    /// The leaves that are intervals or VOID, by their place among all leaves.
    static Map<Integer, DataType> declaredLeaves(Map<String, String> properties) {
        String json = properties.getOrDefault(KEY, "");
        if (!json.contains("\"interval ") && !json.contains("\"void\"")) {
            return Map.of();
        }
        Map<Integer, DataType> declared = new HashMap<>();
        try (JsonParser in = new JsonFactory().createParser(json)) {
            int leaf = 0;
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                String field = Objects.requireNonNullElse(in.currentName(), "");
                if (field.equals("metadata")) {
                    in.skipChildren();
                } else if (token == JsonToken.VALUE_STRING
                        && TYPE_FIELDS.contains(field)
                        && !NOT_LEAVES.contains(in.getText())) {
                    DataType type = named(in.getText());
                    if (type != null) {
                        declared.put(leaf, type);
                    }
                    leaf++;
                }
            }
        } catch (IOException malformed) {
            throw FileErrors.damaged("the Spark schema in its footer is not valid JSON");
        }
        return declared;
    }

    static Map.Entry<String, String> property(List<Column> columns) {
        StringWriter json = new StringWriter();
        try (JsonGenerator out = new JsonFactory().createGenerator(json)) {
            write(new NestedType.StructType(columns), out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return Map.entry(KEY, json.toString());
    }

    private static @Nullable DataType named(String name) {
        for (IntervalType.Unit start : IntervalType.Unit.values()) {
            for (IntervalType.Unit end : EnumSet.range(start, IntervalType.Unit.SECOND)) {
                IntervalType type = new IntervalType(start, end);
                if (name.equals(nameOf(type)) && type.isYearMonth() == new IntervalType(end, end).isYearMonth()) {
                    return type;
                }
            }
        }
        return name.equals(nameOf(Primitive.VOID)) ? Primitive.VOID : null;
    }

    private static String nameOf(DataType leaf) {
        return switch (leaf) {
            case Primitive.TINYINT -> "byte";
            case Primitive.SMALLINT -> "short";
            case Primitive.INT -> "integer";
            case Primitive.BIGINT -> "long";
            default -> leaf.sql().toLowerCase(Locale.ROOT);
        };
    }

    private static void write(DataType type, JsonGenerator out) throws IOException {
        if (!(type instanceof NestedType nested)) {
            out.writeString(nameOf(type));
            return;
        }
        out.writeStartObject();
        switch (nested) {
            case NestedType.ArrayType(DataType element) -> {
                out.writeStringField("type", "array");
                write("elementType", element, out);
                out.writeBooleanField("containsNull", true);
            }
            case NestedType.MapType(DataType key, DataType value) -> {
                out.writeStringField("type", "map");
                write("keyType", key, out);
                write("valueType", value, out);
                out.writeBooleanField("valueContainsNull", true);
            }
            case NestedType.StructType(List<Column> fields) -> {
                out.writeStringField("type", "struct");
                out.writeArrayFieldStart("fields");
                for (Column field : fields) {
                    out.writeStartObject();
                    out.writeStringField("name", field.name());
                    write("type", field.type(), out);
                    out.writeBooleanField("nullable", true);
                    out.writeEndObject();
                }
                out.writeEndArray();
            }
        }
        out.writeEndObject();
    }

    private static void write(String field, DataType type, JsonGenerator out) throws IOException {
        out.writeFieldName(field);
        write(type, out);
    }
}
