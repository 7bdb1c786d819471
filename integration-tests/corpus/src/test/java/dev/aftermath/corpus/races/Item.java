package dev.aftermath.corpus.races;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;

@Entity
@Table(name = "items")
public class Item extends PanacheEntityBase {

    @Id
    public int id;

    public int stock;

    @Version
    public int version;
}
