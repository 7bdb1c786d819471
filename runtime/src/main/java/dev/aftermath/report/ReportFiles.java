package dev.aftermath.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.nio.file.Path;

/** Writes reports. Their keys are in snake case; docs/reports.md lists those that the viewer shows. */
public final class ReportFiles {

    private static final ObjectWriter JSON = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .writer(EntryPerLine.printer());

    private ReportFiles() {}

    /** Writes {@code report.json} and {@code report.html} into a folder, and returns the latter. */
    public static Path write(Path folder, Object report) {
        Path json = folder.resolve("report.json");
        Path html = folder.resolve("report.html");
        writeJson(json, report);
        AtomicFile.write(html, out -> ViewerPage.write(json, out));
        return html;
    }

    public static void writeJson(Path file, Object value) {
        AtomicFile.write(file, out -> JSON.writeValue(out, value));
    }
}
