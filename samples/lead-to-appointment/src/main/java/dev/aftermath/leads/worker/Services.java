package dev.aftermath.leads.worker;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The three clients. Each call has a timeout and no {@code @Retry}: a retry kept in memory dies with the process. */
@Singleton
public final class Services {

    static final long TIMEOUT_MILLIS = 5_000;

    private final CrmClient crm;
    private final CalendarClient calendar;
    private final NotificationsClient notifications;

    public Services(
            @RestClient CrmClient crm,
            @RestClient CalendarClient calendar,
            @RestClient NotificationsClient notifications) {
        this.crm = crm;
        this.calendar = calendar;
        this.notifications = notifications;
    }

    public ItemsApi client(Service service) {
        return switch (service) {
            case CRM -> crm;
            case CALENDAR -> calendar;
            case NOTIFICATIONS -> notifications;
        };
    }
}
