# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL24
title: One throttled lead must not hold up the next
description: >-
  The first lead has to wait past the end of the run. The second has no reason to, and must be finished.
horizon: 12
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  other: {lead_id: lead-2, version: 1, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: second, action: deliver, event: other, delivery_id: msg-second, at: 0, pinned: true}
faults:
  - id: rate-limit
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 50
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
      - {lead_id: lead-2, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-2, version: 1, slot: Thursday noon}
    notifications:
      - {lead_id: lead-2, version: 1, slot: Thursday noon}
  claims:
    - {lead_id: lead-1, version: 1, state: pending, remaining: [calendar, notifications]}
    - {lead_id: lead-2, version: 1, state: complete}
mutations:
  - variant: M07_global_step_key_or_backoff
    target: {class: missing_effect, rule: LEAD_IDENTITY_ISOLATION, service: calendar, lead_id: lead-2, version: 1}
reduction: {eligible: false}
