package dev.aftermath.it.servers.shop;

import jakarta.data.repository.CrudRepository;
import jakarta.data.repository.Repository;

@Repository
public interface Items extends CrudRepository<Item, String> {}
