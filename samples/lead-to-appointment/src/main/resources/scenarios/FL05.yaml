# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL05
title: The calendar books the slot, and its reply is lost
description: >-
  The worker cannot tell whether the booking was made. Unless its retry carries the same key, the customer is
  booked twice.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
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
