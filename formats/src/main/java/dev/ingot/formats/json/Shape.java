package dev.ingot.formats.json;

import dev.ingot.formats.text.ColumnNames;
import dev.ingot.formats.text.Conventions;
import dev.ingot.formats.text.ValueProfile;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType.ArrayType;
import dev.ingot.runtime.type.NestedType.MapType;
import dev.ingot.runtime.type.NestedType.StructType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What has been seen at one place in a file's records.
final class Shape {
    static final int BOOLEAN = 1;
    static final int NUMBER = 2;
    static final int STRING = 4;
    static final int ARRAY = 8;
    static final int OBJECT = 16;
    /// A string such as "NaN", which is a number among numbers.
    static final int NOT_FINITE = 32;

    static final int MOST_COLUMNS = 10_000;
    /// A nested object with more keys is a map: its keys are data.
    private static final int MOST_FIELDS = 500;

    int kinds;
    final ValueProfile numbers = new ValueProfile();
    final ValueProfile strings = new ValueProfile();
    // What the profiles say of values that would leave them as they are, kept at hand for the survey.
    boolean text;
    boolean plainDates;
    int plainScale = -1;

    private final boolean record;
    private Keys keys = new Keys();
    private final List<Shape> fields = new ArrayList<>();
    private @Nullable Shape elements;
    private @Nullable Shape mapValues;

    Shape(boolean record) {
        this.record = record;
    }

    Keys keys() {
        return keys;
    }

    int fieldCount() {
        return fields.size();
    }

    Shape field(Keys.Key key) {
        if (key.number < fields.size()) {
            return fields.get(key.number);
        }
        if (mapValues != null) {
            return mapValues;
        }
        if (!record && fields.size() == MOST_FIELDS) {
            return becomeMap();
        }
        fields.add(new Shape(false));
        return fields.getLast();
    }

    Shape elements() {
        elements = elements == null ? new Shape(false) : elements;
        return elements;
    }

    /// All the values of the objects' members as one.
    Shape values() {
        Shape values = mapValues == null ? new Shape(false) : mapValues;
        fields.forEach(values::merge);
        return values;
    }

    void merge(Shape other) {
        kinds |= other.kinds;
        numbers.merge(other.numbers);
        strings.merge(other.strings);
        if (other.elements != null) {
            elements().merge(other.elements);
        }
        if (other.mapValues != null) {
            becomeMap().merge(other.mapValues);
            return;
        }
        List<String> names = other.keys.names();
        for (int field = 0; field < names.size(); field++) {
            (mapValues == null ? field(keys.add(names.get(field))) : mapValues).merge(other.fields.get(field));
        }
    }

    /// Values of several kinds are kept as their JSON text.
    DataType type(Conventions conventions) {
        return switch (kinds) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case NUMBER -> conventions.typeOf(numbers).type();
            case NUMBER | NOT_FINITE -> Primitive.DOUBLE;
            case STRING -> conventions.typeOf(strings).type();
            case ARRAY -> new ArrayType(elements().type(conventions));
            case OBJECT ->
                fields.isEmpty()
                        ? new MapType(Primitive.STRING, values().type(conventions))
                        : new StructType(columns(conventions));
            default -> Primitive.STRING;
        };
    }

    List<Column> columns(Conventions conventions) {
        List<String> names = ColumnNames.distinct(keys.names());
        return IntStream.range(0, fields.size())
                .mapToObj(
                        field -> new Column(names.get(field), fields.get(field).type(conventions)))
                .toList();
    }

    /// A key of the file's objects, and what was seen under it.
    record Member(String key, Shape shape) {}

    /// The members that columns stand for, whether they were inferred or given. Names match in any case.
    List<Member> members(List<Column> columns) {
        List<String> found = mapValues == null ? keys.names() : List.of();
        List<String> names = ColumnNames.distinct(found);
        Map<String, Member> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int field = 0; field < found.size(); field++) {
            members.put(names.get(field), new Member(found.get(field), fields.get(field)));
        }
        return columns.stream()
                .map(column -> Objects.requireNonNullElseGet(
                        members.get(column.name()),
                        () -> new Member(column.name(), mapValues == null ? new Shape(false) : mapValues)))
                .toList();
    }

    void collectStrings(List<ValueProfile> profiles) {
        profiles.add(strings);
        Stream.concat(fields.stream(), Stream.of(elements, mapValues).filter(Objects::nonNull))
                .forEach(part -> Objects.requireNonNull(part).collectStrings(profiles));
    }

    private Shape becomeMap() {
        mapValues = values();
        fields.clear();
        keys = new Keys();
        return mapValues;
    }
}
