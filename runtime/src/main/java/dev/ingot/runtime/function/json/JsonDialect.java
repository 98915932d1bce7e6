package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ingot.runtime.memory.Memory;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/// What Spark's functions take beyond standard JSON. All of them take single quotes.
enum JsonDialect {
    /// Those that work without a schema take control characters in strings.
    UNTYPED(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS),

    /// `from_json` and `schema_of_json` take numbers that are not finite.
    TYPED(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

    @SuppressWarnings("ImmutableEnumChecker")
    private final JsonFactory factory;

    JsonDialect(JsonReadFeature extension) {
        factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, extension)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .build();
    }

    JsonParser open(long text, int length) throws IOException {
        return factory.createParser(Memory.getBytes(text, length));
    }

    /// The text's first value in standard JSON, or null if Spark would not take it. Numbers keep their digits.
    @Nullable
    String standardize(long text, int length) {
        StringWriter standard = new StringWriter();
        try (JsonParser parser = open(text, length);
                JsonGenerator generator = factory.createGenerator(standard)) {
            for (JsonToken token = parser.nextToken();
                    token != null;
                    token = parser.getParsingContext().inRoot() ? null : parser.nextToken()) {
                if (token.isNumeric()) {
                    generator.writeNumber(parser.isNaN() ? Double.toString(parser.getDoubleValue()) : parser.getText());
                } else {
                    generator.copyCurrentEvent(parser);
                }
            }
        } catch (IOException malformed) {
            return null;
        }
        return standard.toString();
    }
}
