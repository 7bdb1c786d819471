package dev.aftermath.corpus.wallet;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "wallet")
public class Wallet extends PanacheEntityBase {
    @Id
    public int id;

    public long balance;
}
