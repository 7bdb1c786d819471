# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL10
title: The wait outlasts the run
description: >-
  The calendar asks for 50 ticks, and the run ends after 12. The honest result is a pending job that lists
  what it still has to do.
horizon: 12
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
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
    calendar: []
    notifications: []
  claims:
    - {lead_id: lead-1, version: 1, state: pending, remaining: [calendar, notifications]}
mutations:
  - variant: M03_partial_state_is_success
    target: {class: false_success, rule: COMPLETE_REQUIRES_CURRENT_EFFECTS, service: calendar, lead_id: lead-1, version: 1}
reduction: {eligible: false}
