# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: noisy-lost-reply
title: A lost reply among events that do not matter
description: >-
  The calendar loses one reply, amid a repeat, a restart and idle wake-ups. Replay it with --reduce to see
  that the first delivery alone leads to the double booking.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: early-wake, action: wake, at: 1}
  - {token_id: repeat, action: deliver, event: request, delivery_id: msg-repeat, at: 2}
  - {token_id: restart, action: restart_worker, at: 4}
  - {token_id: late-repeat, action: deliver, event: request, delivery_id: msg-late-repeat, at: 9}
  - {token_id: late-wake, action: wake, at: 15}
faults:
  - id: lost-reply
    service: calendar
    operation: ensure_booking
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
mutations:
  - variant: M02_fresh_key_on_retry
    target: {class: duplicate_effect, rule: CALENDAR_BOOKING_IDENTITY, service: calendar, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [lost-reply], pinned_facts: [request]}
