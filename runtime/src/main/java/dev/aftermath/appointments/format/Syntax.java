package dev.aftermath.appointments.format;

import java.util.Locale;

/** What a file was written in. One parser reads both, and errors use the words of the file's own. */
enum Syntax {
    YAML(
            "'schema_version: 1'",
            "a list, such as [a, b] or lines that start with '- '",
            "a mapping",
            "with lines such as 'key: value'"),
    JSON("'{\"schema_version\": 1,'", "a list, such as [\"a\", \"b\"]", "an object", "such as {\"key\": \"value\"}");

    final String firstLine;
    final String listExample;
    final String mapping;
    final String mappingExample;

    Syntax(String firstLine, String listExample, String mapping, String mappingExample) {
        this.firstLine = firstLine;
        this.listExample = listExample;
        this.mapping = mapping;
        this.mappingExample = mapping + ", " + mappingExample;
    }

    /** The file's extension decides, and with neither kind its first character. */
    static Syntax of(String file, boolean startsWithBrace) {
        String name = file.toLowerCase(Locale.ROOT);
        if (name.endsWith(".yaml") || name.endsWith(".yml")) {
            return YAML;
        }
        return startsWithBrace || name.endsWith(".json") ? JSON : YAML;
    }

    /**
     * Words a problem that the parser met.
     *
     * @param context what it was reading, in the terms of YAML, or empty
     * @param from the line where that begins
     */
    String invalid(String problem, String context, int from) {
        return this == JSON
                ? "This isn't valid JSON: " + problem
                        + ". Look for a comment, or a comma, quote or bracket that is missing or left over, from line "
                        + from
                        + " on."
                : "This isn't valid YAML: " + (context.isEmpty() ? "" : context + " from line " + from + ", ") + problem
                        + ". Keep one scenario in a file, use plain spaces (no tabs or no-break spaces), start comments with #, and quote text that holds ': ' or starts with a symbol.";
    }
}
