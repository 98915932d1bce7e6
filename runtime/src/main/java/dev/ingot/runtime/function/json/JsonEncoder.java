package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.HeldValues;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.function.time.IntervalText;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PatternPrinter;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Writes values of one SQL type as JSON, as Spark does. Thread-safe.
public final class JsonEncoder {
    private static final Map<DataType, String> DEFAULT_PATTERNS = Map.of(
            Primitive.DATE, "yyyy-MM-dd",
            Primitive.TIMESTAMP, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            Primitive.TIMESTAMP_NTZ, "yyyy-MM-dd'T'HH:mm:ss.SSS");

    private final DataType type;
    private final JsonOptions options;
    private final List<JsonEncoder> parts;
    private final @Nullable PackedStruct layout;
    private final @Nullable PatternPrinter pattern;

    public JsonEncoder(DataType type, JsonOptions options) {
        this.type = type;
        this.options = options;
        layout = PackedStruct.ofAny(type);
        List<DataType> partTypes = switch (type) {
            case NestedType.ArrayType array -> List.of(array.element());
            case NestedType.MapType map
            when map.key() instanceof NestedType ->
                throw QueryException.unsupported(
                        "JSON for a map whose keys are " + map.key().sql());
            case NestedType.MapType map -> List.of(map.key(), map.value());
            default -> layout == null ? List.of() : layout.types();
        };
        parts = partTypes.stream().map(part -> new JsonEncoder(part, options)).toList();
        pattern = DEFAULT_PATTERNS.containsKey(type)
                ? new PatternPrinter(options.patterns().getOrDefault(type, DEFAULT_PATTERNS.get(type)))
                : null;
    }

    /// Writes the topmost part of `values`, and takes it off.
    public void write(NestedWriter values, JsonGenerator json) throws IOException {
        boolean isNull = values.isNull(values.height() - 1);
        long second = values.second(values.height() - 1);
        long first = values.pop();
        if (isNull) {
            json.writeNull();
            return;
        }
        switch (type) {
            case NestedType.ArrayType _ -> writeArray(first, values, json);
            case NestedType.MapType _ -> writeMap(first, values, json);
            case NestedType.StructType struct -> writeStruct(first, struct.fields(), values, json);
            case DecimalType decimal -> json.writeNumber(Int128.toBigDecimal(first, second, decimal.scale()));
            case IntervalType interval -> json.writeString(IntervalText.format(first, interval));
            case Primitive.BOOLEAN -> json.writeBoolean(first != 0);
            case Primitive.FLOAT -> json.writeNumber(Float.intBitsToFloat((int) first));
            case Primitive.DOUBLE -> json.writeNumber(Double.longBitsToDouble(first));
            case Primitive.STRING -> json.writeString(Utf8.decode(first, (int) second));
            case Primitive.BINARY -> json.writeBinary(Memory.getBytes(first, (int) second));
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                json.writeString(Objects.requireNonNull(pattern)
                        .print(type == Primitive.DATE ? Micros.at(first, 0) : first, options.zoneOf(type)));
            case Primitive _ -> json.writeNumber(first);
        }
    }

    private void writeArray(long array, NestedWriter values, JsonGenerator json) throws IOException {
        json.writeStartArray();
        for (int index = 0; index < PackedArray.count(array); index++) {
            parts.getFirst().push(array, index, values).write(values, json);
        }
        json.writeEndArray();
    }

    private void writeMap(long map, NestedWriter values, JsonGenerator json) throws IOException {
        long keys = PackedMap.keys(map);
        json.writeStartObject();
        for (int index = 0; index < PackedArray.count(keys); index++) {
            json.writeFieldName(parts.getFirst().push(keys, index, values).key(values));
            parts.getLast().push(PackedMap.values(map), index, values).write(values, json);
        }
        json.writeEndObject();
    }

    private void writeStruct(long struct, List<Column> fields, NestedWriter values, JsonGenerator json)
            throws IOException {
        json.writeStartObject();
        for (int field = 0; field < fields.size(); field++) {
            if (!options.skipsNullFields() || !PackedStruct.isNull(struct, field)) {
                json.writeFieldName(fields.get(field).name());
                values.pushField(struct, Objects.requireNonNull(layout), field);
                parts.get(field).write(values, json);
            }
        }
        json.writeEndObject();
    }

    private JsonEncoder push(long array, int index, NestedWriter values) {
        values.pushElement(array, PackedArray.encoding(type), index);
        return this;
    }

    /// Spark names an entry by its key as it is held, so a date is its number of days.
    private String key(NestedWriter values) {
        return String.valueOf(HeldValues.pop(values, type));
    }
}
