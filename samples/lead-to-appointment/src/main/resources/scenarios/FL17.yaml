# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL17
title: The customer reschedules just before the confirmation
description: >-
  Version 2 arrives as the slot of version 1 is booked. The older job has one write left, and must not make
  it.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  reschedule: {lead_id: lead-1, version: 2, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: change
    action: deliver
    event: reschedule
    delivery_id: msg-change
    after: {point: effect_committed, service: calendar, operation: ensure_booking, lead_id: lead-1, version: 1}
    pinned: true
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 2, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 2, slot: Thursday noon}
    notifications:
      - {lead_id: lead-1, version: 2, slot: Thursday noon}
  claims:
    - {lead_id: lead-1, version: 2, state: complete}
  forbid_old_notifications: true
mutations:
  - variant: M04_no_effect_execution_fence
    target: {class: stale_overwrite, rule: LATEST_REQUEST_REVISION, service: notifications, lead_id: lead-1, version: 2}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request, reschedule]}
