package dev.ingot.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;

/// Passes UTF-8 on as characters. A result's text comes in whole rows, so no write ends within a character.
record TextChannel(Writer out) implements WritableByteChannel {
    @Override
    public int write(ByteBuffer text) throws IOException {
        byte[] bytes = new byte[text.remaining()];
        text.get(bytes);
        out.write(new String(bytes, StandardCharsets.UTF_8));
        return bytes.length;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {}
}
