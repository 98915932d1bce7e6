package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.type.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The columns of a file, and its row groups that have rows.
///
/// ```
/// | PAR1 | pages ... | metadata | its length, 4 bytes | PAR1 |
/// ```
///
/// @param stored how each of `columns` is stored
record Footer(InputFile file, List<Column> columns, List<FileColumn> stored, List<RowGroup> groups) {
    static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int TAIL_BYTES = 8;
    private static final int MAX_BYTES = 256 << 20;

    /// Enough to get the metadata of a small file together with its length.
    private static final int FIRST_READ_BYTES = 4 << 10;

    /// No file comes near this, and sums of row counts below it cannot overflow.
    private static final long MAX_ROWS = 1L << 40;

    private record Listed(long rows, List<Chunk> chunks) {}

    static Footer read(InputFile file) {
        try (InputFile.Ranges ranges = file.open()) {
            return parse(file, new ThriftReader(metadata(ranges, file.length())));
        } catch (IOException failure) {
            throw FileErrors.at(file.name(), FileErrors.of(failure));
        } catch (QueryException failure) {
            throw FileErrors.at(file.name(), failure);
        }
    }

    private static byte[] metadata(InputFile.Ranges ranges, long fileBytes) throws IOException {
        long room = fileBytes - Integer.BYTES - TAIL_BYTES;
        if (room < 0) {
            throw FileErrors.damaged("it is too short to be a Parquet file");
        }
        ByteBuffer tail =
                ByteBuffer.allocate((int) Math.min(fileBytes, FIRST_READ_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
        ranges.read(fileBytes - tail.capacity(), tail);
        int end = tail.capacity() - TAIL_BYTES;
        int magic = tail.getInt(end + Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw QueryException.unsupported("encryption");
        }
        if (magic != MAGIC) {
            throw FileErrors.damaged("it is not a Parquet file, or is truncated: it does not end in PAR1");
        }
        int length = tail.getInt(end);
        if (length < 0 || length > Math.min(room, MAX_BYTES)) {
            throw FileErrors.damaged("its footer claims " + Integer.toUnsignedString(length) + " bytes");
        }
        if (length <= end) {
            return Arrays.copyOfRange(tail.array(), end - length, end);
        }
        byte[] metadata = new byte[length];
        ranges.read(fileBytes - TAIL_BYTES - length, ByteBuffer.wrap(metadata));
        return metadata;
    }

    private static Footer parse(InputFile file, ThriftReader in) {
        SchemaNode root = null;
        List<Listed> listed = null;
        List<Integer> orders = List.of();
        Map<String, String> properties = new HashMap<>();
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 2 -> root = SchemaNode.readTree(in);
                case 4 -> listed = in.list(Footer::readRowGroup);
                case 5 ->
                    in.list(Footer::readProperty).forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
                case 7 -> orders = in.list(ThriftReader::member);
                default -> in.skip();
            }
        }
        if (root == null || listed == null) {
            throw FileErrors.damaged("its footer lacks the schema or the row groups");
        }
        SchemaMapping mapping = new SchemaMapping(orders, properties);
        List<Column> columns = new ArrayList<>();
        List<FileColumn> stored = new ArrayList<>();
        for (SchemaNode node : root.children()) {
            stored.add(mapping.column(node));
            columns.add(new Column(node.name(), stored.getLast().type()));
        }
        int leaves = root.children().isEmpty() ? 0 : root.leaves();
        List<RowGroup> groups = new ArrayList<>();
        List<FileColumn.Leaf> readable =
                stored.stream().flatMap(FileColumn::leaves).toList();
        long rows = 0;
        for (int number = 0; number < listed.size(); number++) {
            RowGroup group = new RowGroup(
                    number, listed.get(number).rows(), listed.get(number).chunks());
            if (group.rows() < 0
                    || group.rows() > MAX_ROWS - rows
                    || group.chunks().size() != leaves
                    || !readable.stream().allMatch(leaf -> agrees(leaf, group))) {
                throw FileErrors.damaged(
                        "row group " + number + " disagrees with the schema or with its column chunks");
            }
            rows += group.rows();
            if (group.rows() > 0) {
                groups.add(group);
            }
        }
        return new Footer(file, List.copyOf(columns), stored, groups);
    }

    /// A leaf has an entry for each row, and more only if it is repeated.
    private static boolean agrees(FileColumn.Leaf leaf, RowGroup group) {
        Chunk chunk = group.chunk(leaf);
        return chunk.elsewhere()
                || chunk.values() == group.rows()
                || (leaf.repetition() > 0 && group.rows() > 0 && chunk.values() > group.rows());
    }

    /// This footer with a field of a struct as one more column.
    Footer withField(int column, int field) {
        List<Column> names = new ArrayList<>(columns);
        List<FileColumn> parts = new ArrayList<>(stored);
        names.add(columns.get(column).field(field));
        parts.add(((FileColumn.Group) stored.get(column)).parts().get(field));
        return new Footer(file, List.copyOf(names), parts, groups);
    }

    /// A column that a query asks for, unless it is one that is refused.
    FileColumn readable(int column) {
        if (stored.get(column) instanceof FileColumn.Refused refused) {
            throw FileErrors.at(
                    file.name() + ", column " + columns.get(column).name(),
                    QueryException.unsupported(refused.feature()));
        }
        return stored.get(column);
    }

    private static Listed readRowGroup(ThriftReader in) {
        List<Chunk> chunks = List.of();
        long rows = -1;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> chunks = in.list(Chunk::read);
                case 3 -> rows = in.int64();
                default -> in.skip();
            }
        }
        return new Listed(rows, chunks);
    }

    private static Map.Entry<String, String> readProperty(ThriftReader in) {
        String key = "";
        String value = "";
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> key = in.string();
                case 2 -> value = in.string();
                default -> in.skip();
            }
        }
        return Map.entry(key, value);
    }
}
