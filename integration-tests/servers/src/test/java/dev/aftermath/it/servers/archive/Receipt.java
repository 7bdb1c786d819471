package dev.aftermath.it.servers.archive;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Receipt {
    @Id
    public String number;
}
