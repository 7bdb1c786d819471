package dev.aftermath.incidents.liveness;

import dev.aftermath.incidents.Orders;
import io.smallrye.health.api.HealthGroup;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The bug is {@code @Liveness} on this check, which the group stands for. The fix is {@code @Readiness} alone. */
@HealthGroup("buggy-live")
@Readiness
@ApplicationScoped
class DatabaseAnswers implements HealthCheck {
    private final Orders orders;

    DatabaseAnswers(Orders orders) {
        this.orders = orders;
    }

    @Override
    public HealthCheckResponse call() {
        try {
            orders.count();
            return HealthCheckResponse.up("database");
        } catch (SQLException e) {
            return HealthCheckResponse.down("database");
        }
    }
}
