package dev.ingot.formats.arrow;

import dev.ingot.runtime.arrow.ArrowSource;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.apache.arrow.vector.util.VectorBatchAppender;
import org.jspecify.annotations.Nullable;

/// Some columns of one record batch in memory, and the dictionaries that they use.
final class LoadedBatch implements AutoCloseable {
    private final BufferAllocator allocator;
    private final Schema schema;
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();
    private final Map<Integer, FieldVector> vectors = new LinkedHashMap<>();
    private int rows;

    /// A batch without rows.
    ///
    /// @param columns positions in the schema, each once
    LoadedBatch(Schema schema, List<Integer> columns, BufferAllocator allocator) {
        this.allocator = allocator;
        this.schema = schema;
        for (int column : columns) {
            vectors.put(
                    column,
                    DictionaryUtility.toMemoryFormat(schema.getFields().get(column), allocator, dictionaries)
                            .createVector(allocator));
        }
    }

    void load(InputFile.Ranges file, Messages.Batch batch) throws IOException {
        rows = batch.rows();
        BodyLoader loader = new BodyLoader(file, batch.body(), allocator);
        for (int column = 0; column < schema.getFields().size(); column++) {
            FieldVector vector = vectors.get(column);
            if (vector == null) {
                loader.skip(
                        DictionaryUtility.toMemoryFormat(schema.getFields().get(column), allocator, new HashMap<>()));
            } else {
                loader.load(vector);
                Messages.require(vector.getValueCount() == rows, "its columns differ in length");
            }
        }
        for (Map.Entry<Long, Dictionary> dictionary : dictionaries.entrySet()) {
            loadEntries(
                    file,
                    batch.dictionaries().get(dictionary.getKey()),
                    dictionary.getValue().getVector());
        }
    }

    /// Checks the vectors, and makes a table of them that outlives this.
    ArrowSource toTable(QueryResources resources) {
        List<FieldVector> columns = List.copyOf(vectors.values());
        VectorSchemaRoot root =
                new VectorSchemaRoot(columns.stream().map(FieldVector::getField).toList(), columns, rows);
        return ArrowSource.of(
                List.of(root),
                new DictionaryProvider.MapDictionaryProvider(
                        dictionaries.values().toArray(Dictionary[]::new)),
                resources.alone(),
                resources.allocator().child());
    }

    private void loadEntries(InputFile.Ranges file, Messages.@Nullable Entries last, FieldVector vector)
            throws IOException {
        Deque<Messages.Body> parts = new ArrayDeque<>();
        for (Messages.Entries entries = last; entries != null; entries = entries.earlier()) {
            parts.push(entries.body());
        }
        if (!parts.isEmpty()) {
            new BodyLoader(file, parts.pop(), allocator).load(vector);
        }
        for (Messages.Body part : parts) {
            try (FieldVector delta = vector.getField().createVector(allocator)) {
                new BodyLoader(file, part, allocator).load(delta);
                // Appending trusts the offsets of both.
                ValueVectorUtility.validateFull(vector);
                ValueVectorUtility.validateFull(delta);
                VectorBatchAppender.batchAppend(vector, delta);
            }
        }
    }

    @Override
    public void close() {
        vectors.values().forEach(FieldVector::close);
        dictionaries.values().forEach(dictionary -> dictionary.getVector().close());
    }
}
