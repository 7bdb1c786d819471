package dev.aftermath.corpus.wallet;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "wallet_requests")
public class WalletRequest extends PanacheEntityBase {
    @Id
    public String id;
}
