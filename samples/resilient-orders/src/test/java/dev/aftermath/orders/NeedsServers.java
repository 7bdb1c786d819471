package dev.aftermath.orders;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
        named = "installed-servers",
        matches = "true",
        disabledReason = "It needs PostgreSQL or Redis: run with -Pservers")
@interface NeedsServers {}
