package dev.aftermath.leads.harness.cli;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Every {@code count}th scenario, from the one at {@code index}, counting from 1. */
record Shard(int index, int count) {

    static final class Converter implements ITypeConverter<Shard> {
        @Override
        public Shard convert(String text) {
            Matcher parts = Pattern.compile("([1-9]\\d{0,8})/([1-9]\\d{0,8})").matcher(text);
            if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
                throw new TypeConversionException(
                        "'" + text + "' is no shard. Write I/N with I from 1 to N, as in 2/4.");
            }
            return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        }
    }

    <T> List<T> of(List<T> all) {
        return IntStream.range(0, all.size())
                .filter(i -> i % count == index - 1)
                .mapToObj(all::get)
                .toList();
    }
}
