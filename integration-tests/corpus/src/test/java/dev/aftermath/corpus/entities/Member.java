package dev.aftermath.corpus.entities;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** The driver looks up the type of its JSON column on each new connection. */
@Entity
@Table(name = "members")
public class Member extends PanacheEntityBase {
    @Id
    public int id;

    public String plan;

    @JdbcTypeCode(SqlTypes.JSON)
    public String history;

    void upgrade() {
        history = "{\"from\": \"" + plan + "\"}";
        plan = "pro";
    }
}
