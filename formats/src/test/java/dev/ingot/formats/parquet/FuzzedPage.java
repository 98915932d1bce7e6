package dev.ingot.formats.parquet;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// Puts a fuzzer's bytes in a file whose metadata is sound. In a whole file, a change to the length of a page spoils
/// the offsets after it, and so seldom reaches a decoder.
final class FuzzedPage {
    /// How many bytes at the start describe the page.
    static final int CHOICES = 15;

    private final ByteBuffer input;

    private FuzzedPage(byte[] bytes) {
        input = ByteBuffer.wrap(bytes);
    }

    static byte[] file(byte[] bytes) {
        return new FuzzedPage(bytes).build();
    }

    private byte[] build() {
        SchemaElement column = new SchemaElement("c")
                .setType(choose(Type.values()))
                .setRepetition_type(choose(FieldRepetitionType.values()))
                .setType_length(1 + number() % 20)
                .setPrecision(number() % 40);
        if (column.getPrecision() > 0) {
            column.setConverted_type(choose(ConvertedType.values()));
        }
        CompressionCodec codec = choose(CompressionCodec.values());
        Encoding encoding = choose(Encoding.values());
        Encoding levels = number() % 4 == 1 ? Encoding.BIT_PACKED : Encoding.RLE;
        int rows = 1 + number();
        int entries = rows + (column.getRepetition_type() == FieldRepetitionType.REPEATED ? number() : 0);
        int plainBytes = number();
        int levelBytes = number();
        int dictionaryEntries = number();
        int dictionaryBytes = number();
        CraftedFile file = new CraftedFile(column);
        if (dictionaryEntries > 0) {
            file.dictionary(dictionaryEntries, take(dictionaryBytes));
        }
        file.page(levelBytes == 0 ? PageType.DATA_PAGE : PageType.DATA_PAGE_V2, take(input.remaining()), header -> {
            if (codec != CompressionCodec.UNCOMPRESSED) {
                header.setUncompressed_page_size(plainBytes);
            }
            if (levelBytes == 0) {
                header.setData_page_header(new DataPageHeader(entries, encoding, levels, levels));
            } else {
                header.setData_page_header_v2(
                        new DataPageHeaderV2(entries, 0, rows, encoding, levelBytes % 16, levelBytes / 16));
            }
        });
        return file.finish(
                rows, footer -> CraftedFile.chunk(footer).setCodec(codec).setNum_values(entries));
    }

    private int number() {
        return Byte.toUnsignedInt(input.get());
    }

    private <T> T choose(T[] options) {
        return options[number() % options.length];
    }

    private String take(int most) {
        byte[] bytes = new byte[Math.min(most, input.remaining())];
        input.get(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
