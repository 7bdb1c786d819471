# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: reschedule-left-pending
title: The run ends in the middle of a reschedule
description: >-
  The contact is at version 2, while booking and confirmation are still at version 1. The worker says so,
  which breaks no rule.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  reschedule: {lead_id: lead-1, version: 2, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: change, action: deliver, event: reschedule, delivery_id: msg-change, at: 3, pinned: true}
faults:
  - id: rate-limit
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 2
    occurrence: 1
    mode: rate_limit_before_commit
    retry_after: 50
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 2, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 2, state: pending, remaining: [calendar, notifications]}
