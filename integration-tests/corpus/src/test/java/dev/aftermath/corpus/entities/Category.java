package dev.aftermath.corpus.entities;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Cacheable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Cacheable
@Table(name = "categories")
public class Category extends PanacheEntityBase {
    @Id
    public int id;

    public String name;
}
