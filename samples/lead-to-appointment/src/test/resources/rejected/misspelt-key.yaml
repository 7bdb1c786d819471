# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: misspelt-key
title: A key has a typing mistake
description: >-
  Ignoring it would run the scenario with no fault.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faultz:
  - id: lost-reply
    service: crm
    operation: ensure_contact
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: timeout_after_commit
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
