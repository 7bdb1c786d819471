package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;

/** A stored record. Its fields, the id among them, are never changed: a write stores a new row under the same id. */
public record Row(String id, String identity, JsonNode fields) {}
