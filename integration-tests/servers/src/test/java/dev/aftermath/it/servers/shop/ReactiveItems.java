package dev.aftermath.it.servers.shop;

import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

@Singleton
public class ReactiveItems implements PanacheRepositoryBase<Item, String> {}
