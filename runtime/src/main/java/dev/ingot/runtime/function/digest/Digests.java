package dev.ingot.runtime.function.digest;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.HexDigits;
import dev.ingot.runtime.memory.Memory;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.Supplier;
import java.util.zip.CRC32;

/// Checksums and cryptographic digests, from the JDK.
@SuppressWarnings("UnnecessaryLambda") // A factory is known to the context by its identity.
public final class Digests {
    private static final Supplier<Digester> MD5 = () -> new Digester("MD5");
    private static final Supplier<Digester> SHA_1 = () -> new Digester("SHA-1");
    private static final Supplier<Digester> SHA_224 = () -> new Digester("SHA-224");
    private static final Supplier<Digester> SHA_256 = () -> new Digester("SHA-256");
    private static final Supplier<Digester> SHA_384 = () -> new Digester("SHA-384");
    private static final Supplier<Digester> SHA_512 = () -> new Digester("SHA-512");

    /// One thread's digest, with buffers for what goes in and what comes out.
    private static final class Digester {
        private final MessageDigest digest;
        private final byte[] buffer = new byte[1024];

        Digester(String algorithm) {
            try {
                digest = MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException missing) {
                throw QueryException.unsupported(algorithm + " in this JVM");
            }
        }

        long hex(FunctionContext context, long bytes, int length) {
            for (int done = 0, step; done < length; done += step) {
                step = Math.min(buffer.length, length - done);
                Memory.getBytes(bytes + done, buffer, 0, step);
                digest.update(buffer, 0, step);
            }
            try {
                int size = digest.digest(buffer, 0, buffer.length);
                long sum = context.arena().allocate(size);
                Memory.putBytes(sum, buffer, 0, size);
                return HexDigits.LOWER.spell(context, sum, size);
            } catch (DigestException tooLong) {
                throw new IllegalStateException(tooLong);
            }
        }
    }

    private Digests() {}

    @SqlFunction(value = "md5(BINARY) -> STRING", doc = "The MD5 digest in hexadecimal.")
    public static long md5(FunctionContext context, long bytes, int length) {
        return context.local(MD5).hex(context, bytes, length);
    }

    @SqlFunction(value = "sha1 sha(BINARY) -> STRING", doc = "The SHA-1 digest in hexadecimal.")
    public static long sha1(FunctionContext context, long bytes, int length) {
        return context.local(SHA_1).hex(context, bytes, length);
    }

    @SqlFunction(
            value = "sha2(BINARY, INT) -> STRING",
            traits = Trait.RETURNS_NULL,
            doc = "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits in hexadecimal; otherwise NULL.")
    public static long sha2(FunctionContext context, long bytes, int length, int bits) {
        Supplier<Digester> digester = switch (bits) {
            case 224 -> SHA_224;
            case 0, 256 -> SHA_256;
            case 384 -> SHA_384;
            case 512 -> SHA_512;
            default -> null;
        };
        context.isNull = false;
        return digester == null ? context.nullResult() : context.local(digester).hex(context, bytes, length);
    }

    @SqlFunction(value = "crc32(BINARY) -> BIGINT", doc = "The CRC-32 checksum.")
    public static long crc32(long bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(Memory.getBytes(bytes, length));
        return checksum.getValue();
    }
}
