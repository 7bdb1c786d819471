package dev.aftermath.it.servers.archive;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

@Singleton
public class Receipts implements PanacheRepositoryBase<Receipt, String> {}
