package dev.aftermath.it.databases.orders;

import io.quarkus.hibernate.orm.panache.PanacheEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

@Entity
public class Line extends PanacheEntity {
    @ManyToOne
    public Purchase purchase;

    public BigDecimal price;
}
