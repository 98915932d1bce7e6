package dev.ingot.spark.data;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.spark.host.JvmAccess;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import scala.collection.immutable.Seq;

/// Spark's types as Ingot's, and back.
public final class SparkTypes {
    static {
        JvmAccess.ensure();
    }

    /// Strings with a collation or a length are not equal to the plain type.
    private static final Map<Primitive, org.apache.spark.sql.types.DataType> PRIMITIVES = Map.ofEntries(
            Map.entry(Primitive.VOID, DataTypes.NullType),
            Map.entry(Primitive.BOOLEAN, DataTypes.BooleanType),
            Map.entry(Primitive.TINYINT, DataTypes.ByteType),
            Map.entry(Primitive.SMALLINT, DataTypes.ShortType),
            Map.entry(Primitive.INT, DataTypes.IntegerType),
            Map.entry(Primitive.BIGINT, DataTypes.LongType),
            Map.entry(Primitive.FLOAT, DataTypes.FloatType),
            Map.entry(Primitive.DOUBLE, DataTypes.DoubleType),
            Map.entry(Primitive.STRING, DataTypes.StringType),
            Map.entry(Primitive.BINARY, DataTypes.BinaryType),
            Map.entry(Primitive.DATE, DataTypes.DateType),
            Map.entry(Primitive.TIMESTAMP, DataTypes.TimestampType),
            Map.entry(Primitive.TIMESTAMP_NTZ, DataTypes.TimestampNTZType));

    /// The units of each kind of interval, in the order of Spark's numbers for them.
    private static final List<Unit> YEAR_MONTH = List.of(Unit.YEAR, Unit.MONTH);

    private static final List<Unit> DAY_TIME = List.of(Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

    private SparkTypes() {}

    /// Empty if Ingot has no such type.
    public static Optional<DataType> of(org.apache.spark.sql.types.DataType type) {
        return switch (type) {
            case org.apache.spark.sql.types.DecimalType decimal
            when decimal.scale() >= 0 && decimal.precision() > 0 ->
                Optional.of(new DecimalType(decimal.precision(), decimal.scale()));
            case YearMonthIntervalType months ->
                Optional.of(new IntervalType(YEAR_MONTH.get(months.startField()), YEAR_MONTH.get(months.endField())));
            case DayTimeIntervalType micros ->
                Optional.of(new IntervalType(DAY_TIME.get(micros.startField()), DAY_TIME.get(micros.endField())));
            case ArrayType array -> of(array.elementType()).map(NestedType.ArrayType::new);
            case MapType map ->
                of(map.keyType()).flatMap(key -> of(map.valueType()).map(value -> new NestedType.MapType(key, value)));
            case StructType struct
            when !struct.isEmpty() && refusal(struct).isEmpty() ->
                Optional.of(new NestedType.StructType(columns(struct)));
            default ->
                PRIMITIVES.entrySet().stream()
                        .filter(entry -> entry.getValue().equals(type))
                        .<DataType>map(Map.Entry::getKey)
                        .findAny();
        };
    }

    public static org.apache.spark.sql.types.DataType toSpark(DataType type) {
        return switch (type) {
            case Primitive primitive -> Objects.requireNonNull(PRIMITIVES.get(primitive));
            case DecimalType(int precision, int scale) -> DataTypes.createDecimalType(precision, scale);
            case IntervalType(Unit start, Unit end) ->
                YEAR_MONTH.contains(start)
                        ? new YearMonthIntervalType((byte) YEAR_MONTH.indexOf(start), (byte) YEAR_MONTH.indexOf(end))
                        : new DayTimeIntervalType((byte) DAY_TIME.indexOf(start), (byte) DAY_TIME.indexOf(end));
            case NestedType.ArrayType(DataType element) -> DataTypes.createArrayType(toSpark(element));
            case NestedType.MapType(DataType key, DataType value) ->
                DataTypes.createMapType(toSpark(key), toSpark(value));
            case NestedType.StructType(List<Column> fields) ->
                new StructType(fields.stream()
                        .map(field -> DataTypes.createStructField(field.name(), toSpark(field.type()), true))
                        .toArray(StructField[]::new));
        };
    }

    public static boolean supports(Seq<Attribute> attributes) {
        return refusal(DataTypeUtils.fromAttributes(attributes)).isEmpty();
    }

    /// Why rows of this schema cannot cross over, if they cannot.
    public static Optional<String> refusal(StructType schema) {
        return Arrays.stream(schema.fields())
                .filter(field -> of(field.dataType()).isEmpty())
                .findFirst()
                .map(field -> "the type " + field.dataType().sql());
    }

    public static List<Column> columns(Seq<Attribute> attributes) {
        return columns(DataTypeUtils.fromAttributes(attributes));
    }

    /// The columns of a schema that has no [#refusal].
    public static List<Column> columns(StructType schema) {
        return Arrays.stream(schema.fields())
                .map(field -> new Column(field.name(), of(field.dataType()).orElseThrow()))
                .toList();
    }
}
