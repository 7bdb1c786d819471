package dev.aftermath.it.databases.shop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** Its id comes from a sequence, or from a table where the database has none. */
@Entity
public class Customer {
    @Id
    @GeneratedValue
    public Long id;

    @Column(unique = true)
    public String name;
}
