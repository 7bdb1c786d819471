package dev.aftermath.quarkus.appointments;

import dev.aftermath.appointments.Service;
import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "quarkus.aftermath.appointments")
@ConfigRoot(phase = ConfigPhase.BUILD_AND_RUN_TIME_FIXED)
public interface AppointmentsConfig {
    /** The config key of the REST Client that calls the CRM in a replay, or its class name where it has no key. */
    @WithDefault("crm")
    String crm();

    /** The same for the calendar. */
    @WithDefault("calendar")
    String calendar();

    /** The same for the notifications. */
    @WithDefault("notifications")
    String notifications();

    default String client(Service service) {
        return switch (service) {
            case CRM -> crm();
            case CALENDAR -> calendar();
            case NOTIFICATIONS -> notifications();
        };
    }
}
