# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: outage-with-retry-after
title: A 503 says when to come back
description: >-
  Retry-After binds the worker on a 503 as it does on a 429. Its second attempt comes at tick 8.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: outage
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: unavailable_before_commit
    retry_after: 8
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 1, state: complete}
