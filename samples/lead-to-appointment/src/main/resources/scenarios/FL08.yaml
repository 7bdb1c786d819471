# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL08
title: A repeat arrives while the calendar is throttling
description: >-
  The request comes again at the moment the calendar answers 429. The repeat must neither start new work nor
  make the half-done job count as finished.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: repeat
    action: deliver
    event: request
    delivery_id: msg-repeat
    after: {point: rate_limited, service: calendar, operation: ensure_booking, lead_id: lead-1, version: 1}
faults:
  - id: rate-limit
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 3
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
mutations:
  - variant: M03_partial_state_is_success
    target: {class: false_success, rule: COMPLETE_REQUIRES_CURRENT_EFFECTS, service: calendar, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [rate-limit], pinned_facts: [request]}
