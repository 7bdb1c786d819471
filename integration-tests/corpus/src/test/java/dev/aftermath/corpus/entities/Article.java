package dev.aftermath.corpus.entities;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;

@Entity
@Table(name = "articles")
public class Article extends PanacheEntityBase {
    @Id
    public int id;

    public String title;

    @Version
    public int revision;

    public Instant edited;
}
