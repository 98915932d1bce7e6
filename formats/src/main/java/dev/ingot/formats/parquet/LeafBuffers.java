package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Allocator;

/// The memory that one leaf's chunks are decoded in, one after another. Each buffer is allocated when first needed.
final class LeafBuffers {
    final Buffer page;
    final Buffer definitions;
    final Buffer repetitions;

    /// Levels in the deprecated encoding, once they are in the current one.
    final Buffer repackedDefinitions;

    final Buffer repackedRepetitions;

    /// A batch's values in their physical type, or its codes; then in their SQL type; then spread among NULLs or looked
    /// up.
    final Buffer stored;

    final Buffer typed;
    final Buffer placed;
    final Buffer verdicts;

    /// For the DELTA encodings of strings.
    final Buffer lengths;

    final Buffer strings;
    final Buffer moreStrings;

    final Buffer dictionaryPage;
    final Buffer storedEntries;
    final Buffer typedEntries;

    LeafBuffers(Allocator allocator) {
        page = new Buffer(allocator);
        definitions = new Buffer(allocator);
        repetitions = new Buffer(allocator);
        repackedDefinitions = new Buffer(allocator);
        repackedRepetitions = new Buffer(allocator);
        stored = new Buffer(allocator);
        typed = new Buffer(allocator);
        placed = new Buffer(allocator);
        verdicts = new Buffer(allocator);
        lengths = new Buffer(allocator);
        strings = new Buffer(allocator);
        moreStrings = new Buffer(allocator);
        dictionaryPage = new Buffer(allocator);
        storedEntries = new Buffer(allocator);
        typedEntries = new Buffer(allocator);
    }
}
