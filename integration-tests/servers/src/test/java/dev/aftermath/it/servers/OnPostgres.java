package dev.aftermath.it.servers;

import dev.aftermath.Faults;
import dev.aftermath.Target;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Inject;
import org.junit.jupiter.api.BeforeEach;

/** Three datasources on one PostgreSQL. */
abstract class OnPostgres {
    @Inject
    Faults faults;

    @Inject
    AgroalDataSource pool;

    /** It has a time-out for replies. */
    @Inject
    @DataSource("impatient")
    AgroalDataSource impatient;

    /** It checks each connection before it lends it. */
    @Inject
    @DataSource("validated")
    AgroalDataSource validated;

    /** The target of {@link #pool}. */
    Target database;

    @BeforeEach
    void findTarget() {
        database = faults.target(javax.sql.DataSource.class);
    }
}
