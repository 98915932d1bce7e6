package dev.ingot.formats.file;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.type.Column;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/// What a statement lends to the files that it opens.
///
/// @param schemas reads a list of columns such as `id INT, name STRING`
public record FileContext(
        QueryResources resources,
        ZoneId zone,
        FileAccess access,
        Function<String, List<Column>> schemas,
        org.apache.arrow.memory.BufferAllocator buffers) {}
