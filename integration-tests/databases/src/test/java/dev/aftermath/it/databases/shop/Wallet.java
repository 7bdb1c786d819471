package dev.aftermath.it.databases.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Wallet {
    @Id
    public int id;

    public int balance;
}
