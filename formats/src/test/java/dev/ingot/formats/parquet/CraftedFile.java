package dev.ingot.formats.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/// Builds a file of one uncompressed column, page by page, with the format's own Thrift classes.
/// Page bodies are given in hexadecimal.
final class CraftedFile {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private final SchemaElement column;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    CraftedFile(SchemaElement column) {
        this.column = column;
        out.writeBytes(MAGIC);
    }

    CraftedFile dictionary(int entries, String body) {
        return page(
                PageType.DICTIONARY_PAGE,
                body,
                header -> header.setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN)));
    }

    CraftedFile data(int rows, Encoding encoding, String body) {
        return page(
                PageType.DATA_PAGE,
                body,
                header -> header.setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)));
    }

    CraftedFile dataV2(int rows, int nulls, Encoding encoding, String levels, String values) {
        DataPageHeaderV2 details = new DataPageHeaderV2(rows, nulls, rows, encoding, bytes(levels).length, 0);
        return page(PageType.DATA_PAGE_V2, levels + values, header -> header.setData_page_header_v2(details));
    }

    CraftedFile page(PageType type, String body, Consumer<PageHeader> details) {
        PageHeader header = new PageHeader(type, bytes(body).length, bytes(body).length);
        details.accept(header);
        try {
            Util.writePageHeader(header, out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        out.writeBytes(bytes(body));
        return this;
    }

    byte[] finish(long rows, Consumer<FileMetaData> details) {
        int footerStart = out.size();
        int chunkBytes = footerStart - MAGIC.length;
        ColumnMetaData chunk = new ColumnMetaData(
                column.getType(),
                List.of(),
                List.of(column.getName()),
                CompressionCodec.UNCOMPRESSED,
                rows,
                chunkBytes,
                chunkBytes,
                MAGIC.length);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), chunkBytes, rows);
        FileMetaData footer = new FileMetaData(
                1, List.of(new SchemaElement("root").setNum_children(1), column), rows, List.of(group));
        details.accept(footer);
        try {
            Util.writeFileMetaData(footer, out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        out.writeBytes(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - footerStart)
                .array());
        out.writeBytes(MAGIC);
        return out.toByteArray();
    }

    static ColumnMetaData chunk(FileMetaData footer) {
        return footer.getRow_groups().getFirst().getColumns().getFirst().getMeta_data();
    }

    private static byte[] bytes(String hexadecimal) {
        return HexFormat.of().parseHex(hexadecimal.replace(" ", ""));
    }
}
