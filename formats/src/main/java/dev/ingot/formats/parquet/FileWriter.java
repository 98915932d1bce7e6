package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.memory.Memory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Lays out a file: the row groups as they come, then the page index and the footer. For one thread at a time.
final class FileWriter {
    private static final String CREATED_BY = "ingot version 0.1.0 (build 0)";
    private static final byte[] NO_BOUND = {};

    /// A chunk, and where it and its indexes lie.
    private static final class Placed {
        final EncodedChunk chunk;
        final long start;
        Extent columnIndex = Extent.NONE;
        Extent offsetIndex = Extent.NONE;

        Placed(EncodedChunk chunk, long start) {
            this.chunk = chunk;
            this.start = start;
        }
    }

    private record Group(long rows, List<Placed> chunks) {}

    private final OutputSchema schema;
    private final Codec codec;
    private final WritableByteChannel channel;
    private final List<Group> groups = new ArrayList<>();
    private long position;

    FileWriter(OutputSchema schema, Codec codec, WritableByteChannel channel) {
        this.schema = schema;
        this.codec = codec;
        this.channel = channel;
    }

    /// @param bytes the pages of each of `chunks`
    void addGroup(long rows, List<EncodedChunk> chunks, List<OutputBuffer> bytes) throws IOException {
        begin();
        List<Placed> placed = new ArrayList<>();
        for (int leaf = 0; leaf < chunks.size(); leaf++) {
            placed.add(new Placed(chunks.get(leaf), position));
            write(Memory.segment(bytes.get(leaf).address(), bytes.get(leaf).size())
                    .asByteBuffer());
        }
        groups.add(new Group(rows, placed));
    }

    /// Returns the number of rows.
    long finish() throws IOException {
        begin();
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        for (Group group : groups) {
            for (Placed placed : group.chunks()) {
                List<EncodedChunk.Page> pages = placed.chunk.pages();
                if (pages.size() > 1 && pages.stream().allMatch(page -> page.isAllNull() || page.extremes() != null)) {
                    placed.columnIndex = append(tail, out -> writeColumnIndex(placed.chunk, out));
                }
                placed.offsetIndex = append(
                        tail,
                        out -> out.structs(
                                1,
                                pages,
                                (page, location) -> location.int64(
                                                1, placed.start + page.extent().start())
                                        .int32(2, (int) page.extent().bytes())
                                        .int64(3, page.firstRow())));
            }
        }
        long rows = groups.stream().mapToLong(Group::rows).sum();
        Extent footer = append(tail, out -> writeFooter(rows, out));
        tail.writeBytes(LittleEndian.ofLong(footer.bytes(), Integer.BYTES));
        tail.writeBytes(LittleEndian.ofLong(Footer.MAGIC, Integer.BYTES));
        write(ByteBuffer.wrap(tail.toByteArray()));
        return rows;
    }

    private Extent append(ByteArrayOutputStream tail, Consumer<ThriftWriter> struct) {
        byte[] bytes = ThriftWriter.of(struct);
        Extent extent = new Extent(position + tail.size(), bytes.length);
        tail.writeBytes(bytes);
        return extent;
    }

    private static void writeColumnIndex(EncodedChunk chunk, ThriftWriter out) {
        List<EncodedChunk.Page> pages = chunk.pages();
        out.bools(1, pages, EncodedChunk.Page::isAllNull)
                .binaries(
                        2,
                        pages,
                        page -> page.extremes() == null
                                ? NO_BOUND
                                : page.extremes().min())
                .binaries(
                        3,
                        pages,
                        page -> page.extremes() == null
                                ? NO_BOUND
                                : page.extremes().max())
                .int32(4, 0) // The pages are in no known order.
                .int64s(5, pages, EncodedChunk.Page::nulls);
        if (chunk.leaf().type().isFloating()) {
            out.int64s(8, pages, _ -> 0); // Values that have bounds have no NaN.
        }
    }

    private void writeFooter(long rows, ThriftWriter out) {
        schema.write(2, out.int32(1, 1));
        out.int64(3, rows)
                .structs(
                        4,
                        groups,
                        (group, own) -> own.structs(1, group.chunks(), this::writeChunk)
                                .int64(
                                        2,
                                        group.chunks().stream()
                                                .mapToLong(placed -> placed.chunk.plainBytes())
                                                .sum())
                                .int64(3, group.rows())
                                .int64(5, group.chunks().getFirst().start)
                                .int64(
                                        6,
                                        group.chunks().stream()
                                                .mapToLong(placed -> placed.chunk.bytes())
                                                .sum()));
        out.structs(
                        5,
                        List.copyOf(schema.properties().entrySet()),
                        (entry, own) -> own.string(1, entry.getKey()).string(2, entry.getValue()))
                .string(6, CREATED_BY)
                .structs(7, schema.leafPaths(), (_, order) -> order.member(SchemaMapping.TYPE_ORDER));
    }

    private void writeChunk(Placed placed, ThriftWriter out) {
        out.int64(2, 0)
                .struct(3, metadata -> writeMetadata(placed.chunk, placed.start, metadata))
                .int64(4, placed.offsetIndex.start())
                .int32(5, (int) placed.offsetIndex.bytes());
        if (placed.columnIndex.bytes() > 0) {
            out.int64(6, placed.columnIndex.start()).int32(7, (int) placed.columnIndex.bytes());
        }
    }

    private void writeMetadata(EncodedChunk chunk, long start, ThriftWriter out) {
        List<PageEncoding> encodings = chunk.distinct() > 0
                ? List.of(PageEncoding.PLAIN, PageEncoding.RLE, PageEncoding.RLE_DICTIONARY)
                : chunk.hasDifferences()
                        ? List.of(PageEncoding.PLAIN, PageEncoding.RLE, PageEncoding.DELTA_BINARY_PACKED)
                        : List.of(PageEncoding.PLAIN, PageEncoding.RLE);
        out.int32(1, chunk.leaf().physical().number())
                .int32s(2, encodings, encoding -> encoding.number)
                .binaries(
                        3, schema.leafPaths().get(chunk.leaf().index()), name -> name.getBytes(StandardCharsets.UTF_8))
                .int32(4, codec.number)
                .int64(
                        5,
                        chunk.pages().stream()
                                .mapToLong(EncodedChunk.Page::entries)
                                .sum())
                .int64(6, chunk.plainBytes())
                .int64(7, chunk.bytes())
                .int64(9, start + chunk.pages().getFirst().extent().start());
        if (chunk.distinct() > 0) {
            out.int64(11, start);
        }
        out.struct(12, statistics -> writeStatistics(chunk, statistics));
    }

    private static void writeStatistics(EncodedChunk chunk, ThriftWriter out) {
        out.int64(3, chunk.pages().stream().mapToLong(EncodedChunk.Page::nulls).sum());
        if (chunk.distinct() > 0) {
            out.int64(4, chunk.distinct());
        }
        Extremes extremes = chunk.extremes();
        if (extremes != null) {
            out.binary(5, extremes.max()).binary(6, extremes.min());
            if (chunk.leaf().type().isFloating()) {
                out.int64(9, 0);
            }
        }
    }

    private void begin() throws IOException {
        if (position == 0) {
            write(ByteBuffer.wrap(LittleEndian.ofLong(Footer.MAGIC, Integer.BYTES)));
        }
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            position += channel.write(bytes);
        }
    }
}
