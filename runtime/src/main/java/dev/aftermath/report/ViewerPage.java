package dev.aftermath.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** The viewer as one page, with its style, its script and a report's JSON inside. */
final class ViewerPage {

    /** The most JSON that the page carries or opens. */
    static final long MAX_JSON_BYTES = 128L << 20;

    private static final List<String> SCRIPTS = List.of("dom.js", "swimlane.js", "sections.js", "grid.js", "viewer.js");

    private ViewerPage() {}

    static void write(Path json, OutputStream out) throws IOException {
        String style = resource("viewer.css");
        StringBuilder script = new StringBuilder();
        for (String name : SCRIPTS) {
            script.append(resource(name));
        }
        long size = Files.size(json);
        String[] around = resource("viewer.html")
                .replace("{{style-hash}}", sha256(style))
                .replace("{{script-hash}}", sha256(script.toString()))
                .replace("{{limit}}", Long.toString(MAX_JSON_BYTES))
                .replace("{{size}}", Long.toString(size))
                .replace("{{style}}", style)
                .replace("{{script}}", script)
                .split(Pattern.quote("{{report}}"));
        out.write(around[0].getBytes(UTF_8));
        if (size <= MAX_JSON_BYTES) {
            // In JSON a '<' can only be inside a string, where its escape means the same and can't end the element.
            out.write(Files.readString(json).replace("<", "\\u003c").getBytes(UTF_8));
        }
        out.write(around[1].getBytes(UTF_8));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(ViewerPage.class.getResourceAsStream(name), name)) {
            // A browser hashes the text after it has made its line ends LF.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
