package dev.aftermath.appointments.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses YAML or JSON within limits. It builds no objects, so a scalar stays the text that was written, on its line. */
public final class YamlDocument {
    private static final int MAX_LOOKAHEAD = 100_000;
    private static final Pattern JSON_START = Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*\\{");

    private YamlDocument() {}

    /** Throws a {@link FormatException} for any mistake. The file's name only chooses the words for it. */
    public static YamlValue parse(byte[] bytes, String file) {
        String octets = new String(bytes, ISO_8859_1);
        boolean startsWithBrace = JSON_START.matcher(octets).lookingAt();
        Syntax syntax = Syntax.of(file, startsWithBrace);
        // JSON may be indented with tabs, which the library refuses. A JSON string holds no raw tab, so no value
        // changes.
        byte[] text = startsWithBrace ? octets.replace('\t', ' ').getBytes(ISO_8859_1) : bytes;
        return new YamlValue(syntax, "the scenario", root(reader(text), syntax));
    }

    private static StreamReader reader(byte[] bytes) {
        return new StreamReader(new UnicodeReader(new ByteArrayInputStream(bytes))) {
            // The library copies all that it has looked ahead at with each kilobyte, which takes minutes for megabytes.
            @Override
            public int peek(int ahead) {
                if (ahead > MAX_LOOKAHEAD) {
                    throw new FormatException(
                            getLine() + 1, "A value or comment runs past the limit of 100,000 characters. Shorten it.");
                }
                return super.peek(ahead);
            }
        };
    }

    private static Node root(StreamReader reader, Syntax syntax) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        try {
            return new TreeBuilder(new ParserImpl(reader, options), syntax)
                    .root()
                    .orElseThrow(() -> new FormatException(
                            1, "The file is empty. A scenario starts with " + syntax.firstLine + "."));
        } catch (MarkedYAMLException e) {
            int line = (e.getProblemMark() == null
                            ? reader.getLine()
                            : e.getProblemMark().getLine())
                    + 1;
            int from = e.getContextMark() == null ? line : e.getContextMark().getLine() + 1;
            throw new FormatException(
                    line, syntax.invalid(e.getProblem(), e.getContext() == null ? "" : e.getContext(), from));
        } catch (ReaderException e) {
            throw new FormatException(
                    0,
                    "It holds the control character U+%04X. Remove that, and save the file as UTF-8 text."
                            .formatted(e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            // The second is the library's answer to an escape past the last code point.
            if (e.getCause() instanceof CharacterCodingException) {
                throw new FormatException(0, "It isn't UTF-8 text. Save it as UTF-8.");
            }
            throw new FormatException(
                    reader.getLine() + 1, "This isn't valid " + syntax + ": " + e.getMessage() + ". Correct it.");
        }
    }
}
