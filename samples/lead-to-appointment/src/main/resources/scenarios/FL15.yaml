# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL15
title: An operator closes the lead as its slot is booked
description: >-
  The booking already exists, so stopping is not enough. The worker must cancel it, and queue no confirmation.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  close: {lead_id: lead-1, version: 2, slot: Tuesday morning, display_name: Sample Customer, type: operator, status: closed}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: closing
    action: manual_status
    event: close
    after: {point: effect_committed, service: calendar, operation: ensure_booking, lead_id: lead-1, version: 1}
    pinned: true
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 2, status: closed, operator_tags: [], display_name: Sample Customer}
    calendar: []
    notifications: []
  claims:
    - {lead_id: lead-1, version: 2, state: blocked}
mutations:
  - variant: M04_no_manual_fence
    target: {class: stale_overwrite, rule: CLOSED_LEAD_NO_ACTIVE_EFFECT, service: calendar, lead_id: lead-1, version: 2}
reduction: {eligible: false}
