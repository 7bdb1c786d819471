package dev.aftermath.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;

/** Indents JSON, but for the inside of a list's entries. Indenting those too doubles the size of a long run. */
final class EntryPerLine implements DefaultPrettyPrinter.Indenter {

    private EntryPerLine() {}

    static PrettyPrinter printer() {
        return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(new EntryPerLine())
                .withArrayIndenter(new EntryPerLine());
    }

    @Override
    public void writeIndentation(JsonGenerator json, int level) throws IOException {
        for (JsonStreamContext outer = json.getOutputContext().getParent(); outer != null; outer = outer.getParent()) {
            if (outer.inArray()) {
                return;
            }
        }
        json.writeRaw("\n" + "  ".repeat(level));
    }

    @Override
    public boolean isInline() {
        return false;
    }
}
