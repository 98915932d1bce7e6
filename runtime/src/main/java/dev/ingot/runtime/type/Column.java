package dev.ingot.runtime.type;

/// A named, typed column of a table or a result, or a field of a struct.
public record Column(String name, DataType type) {
    /// A field of this struct, named by its path.
    public Column field(int position) {
        Column field = ((NestedType.StructType) type).fields().get(position);
        return new Column(name + "." + field.name, field.type);
    }
}
