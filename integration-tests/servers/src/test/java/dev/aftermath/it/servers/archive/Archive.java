package dev.aftermath.it.servers.archive;

import jakarta.data.repository.BasicRepository;
import jakarta.data.repository.Repository;

@Repository(dataStore = "archive")
public interface Archive extends BasicRepository<Receipt, String> {}
