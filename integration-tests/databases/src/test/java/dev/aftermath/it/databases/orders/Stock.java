package dev.aftermath.it.databases.orders;

import io.quarkus.hibernate.orm.panache.PanacheEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Version;

@Entity
public class Stock extends PanacheEntity {
    public int remaining;

    @Version
    public int edition;
}
