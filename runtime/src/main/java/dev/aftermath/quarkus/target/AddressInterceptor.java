package dev.aftermath.quarkus.target;

import io.quarkus.runtime.configuration.ConfigBuilder;
import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Expressions;
import io.smallrye.config.Priorities;
import io.smallrye.config.SmallRyeConfigBuilder;
import jakarta.annotation.Priority;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the targets' rewriters. It comes last, so it sees values with their profiles, fallbacks and expressions resolved. */
@Priority(Priorities.APPLICATION + 1000)
public final class AddressInterceptor implements ConfigSourceInterceptor {

    private final transient Targets targets = Targets.current();

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        ConfigValue value = context.proceed(name);
        Rewriter rewriter = targets.rewriter(name);
        Rewriter.Original original = context::proceed;
        if (rewriter == null
                || AsWritten.isActive()
                || (value != null && value.hasProblems())
                || original.get("quarkus.aftermath.active")
                        .filter(active -> !Rewriter.Original.isTrue(active))
                        .isPresent()) {
            return value;
        }
        // With expressions switched off, the reader wants the text as it was written.
        if (!Expressions.isEnabled()) {
            return value;
        }
        ConfigValue base = value != null
                ? value
                : ConfigValue.builder()
                        .withName(name)
                        .withConfigSourceName("Aftermath")
                        .build();
        return rewriter.rewrite(original).map(base::withValue).orElse(value);
    }

    /** Lists an environment variable under the property that it means, so that the mapping finds its client. */
    @Override
    public Iterator<String> iterateNames(ConfigSourceInterceptorContext context) {
        Set<String> names = new LinkedHashSet<>();
        context.iterateNames().forEachRemaining(name -> names.add(isOurVariable(context, name) ? respell(name) : name));
        return names.iterator();
    }

    private static boolean isOurVariable(ConfigSourceInterceptorContext context, String name) {
        ConfigValue value =
                name.startsWith(ConfigKeys.PREFIX) ? Expressions.withoutExpansion(() -> context.proceed(name)) : null;
        return value != null && EnvironmentNames.isVariable(value);
    }

    private String respell(String name) {
        return new EnvironmentNames(ConfigKeys.of(AftermathRuntimeConfig.class), targets.clientNames()).respell(name);
    }

    public static final class Builder implements ConfigBuilder {
        @Override
        public SmallRyeConfigBuilder configBuilder(SmallRyeConfigBuilder builder) {
            return builder.withInterceptors(new AddressInterceptor());
        }
    }
}
