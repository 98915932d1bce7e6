package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.vector.Strings;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// What `parse_url` can take from a URL.
enum UrlPart {
    PROTOCOL,
    USERINFO,
    HOST,
    AUTHORITY,
    PATH,
    QUERY,
    FILE,
    REF,
    /// Any other name gives NULL.
    UNKNOWN;

    private static final SqlState NOT_A_URL = new SqlState("22P02");
    private static final UrlPart[] ALL = values();

    static UrlPart named(long name, int size) {
        for (UrlPart part : ALL) {
            if (Strings.equal(name, size, part.spelling)) {
                return part;
            }
        }
        return UNKNOWN;
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final byte[] spelling = name().getBytes(StandardCharsets.US_ASCII);

    /// Returns this part, or NULL, as a function's result.
    ///
    /// @throws QueryException if the text is no URL
    long of(FunctionContext context, long text, int length) {
        PlainUrl url = PlainUrl.of(text, length);
        if (url == null) {
            return Utf8.resultOrNull(context, of(parse(text, length)));
        }
        return switch (this) {
            case PROTOCOL -> between(context, text, 0, url.schemeEnd());
            case HOST -> between(context, text, url.hostStart(), url.hostEnd());
            case AUTHORITY -> between(context, text, url.hostStart(), url.authorityEnd());
            case PATH -> between(context, text, url.authorityEnd(), url.pathEnd());
            case QUERY -> between(context, text, url.pathEnd() + 1, url.queryEnd());
            case FILE -> between(context, text, url.authorityEnd(), url.queryEnd());
            case REF -> between(context, text, url.queryEnd() + 1, length);
            case USERINFO, UNKNOWN -> context.nullResult();
        };
    }

    /// A part whose `?` or `#` is missing would start after its end.
    private static long between(FunctionContext context, long text, int start, int end) {
        context.isNull = false;
        return start > end ? context.nullResult() : Utf8.slice(context, text, start, end);
    }

    private @Nullable String of(URI url) {
        return switch (this) {
            case PROTOCOL -> url.getScheme();
            case USERINFO -> url.getRawUserInfo();
            case HOST -> url.getHost();
            case AUTHORITY -> url.getRawAuthority();
            case PATH -> url.getRawPath();
            case QUERY -> url.getRawQuery();
            case FILE -> url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
            case REF -> url.getRawFragment();
            case UNKNOWN -> null;
        };
    }

    private static URI parse(long text, int length) {
        try {
            return new URI(Utf8.decode(text, length));
        } catch (URISyntaxException malformed) {
            throw new QueryException(
                            NOT_A_URL, Errors.quote(malformed.getInput()) + " is not a URL: " + malformed.getReason())
                    .withHint("try_parse_url gives NULL instead");
        }
    }
}
