package dev.aftermath.leads.worker;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The three clients. Each call has a timeout and no {@code @Retry}: a retry kept in memory dies with the process. */
@Singleton
public record Services(
        @RestClient CrmClient crm,
        @RestClient CalendarClient calendar,
        @RestClient NotificationsClient notifications) {

    static final long TIMEOUT_MILLIS = 5_000;

    public ItemsApi client(Service service) {
        return switch (service) {
            case CRM -> crm;
            case CALENDAR -> calendar;
            case NOTIFICATIONS -> notifications;
        };
    }
}
