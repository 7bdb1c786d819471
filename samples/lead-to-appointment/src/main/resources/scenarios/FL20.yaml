# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL20
title: The worker restarts while it is waiting
description: >-
  The calendar has asked for seven ticks. Both the job and the time it is due have to survive the restart.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: restart
    action: restart_worker
    after: {point: rate_limited, service: calendar, operation: ensure_booking, lead_id: lead-1, version: 1}
faults:
  - id: rate-limit
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 1
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 7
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
  - variant: M05_volatile_pending_work
    target: {class: missing_effect, rule: EVENTUAL_CURRENT_EFFECTS, service: calendar, lead_id: lead-1, version: 1}
  - variant: M06_reset_backoff_on_restart
    target: {class: missing_effect, rule: EVENTUAL_CURRENT_EFFECTS, service: calendar, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [rate-limit], pinned_facts: [request]}
