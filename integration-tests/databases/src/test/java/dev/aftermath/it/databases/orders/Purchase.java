package dev.aftermath.it.databases.orders;

import io.quarkus.hibernate.orm.panache.PanacheEntity;
import jakarta.persistence.Entity;
import java.time.Instant;
import java.util.UUID;

@Entity
public class Purchase extends PanacheEntity {
    public String reference;
    public Instant placedAt;
    public UUID token;
}
