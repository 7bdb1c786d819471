package dev.aftermath.bare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class PackageTest {

    @Test
    void thePackagedApplicationHoldsNothingOfAftermath() throws IOException {
        List<String> entries = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("target/quarkus-app"))) {
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class"))
                            .forEach(entries::add);
                }
            }
        }
        assertThat(entries.stream().filter(name -> name.toLowerCase(Locale.ROOT).contains("aftermath")))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("dev/aftermath/bare/"));
    }
}
