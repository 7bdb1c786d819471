# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL16
title: The customer reschedules a confirmed appointment
description: >-
  Version 2 follows a finished version 1. The new booking and confirmation must take the place of the old
  ones.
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
    after: {point: worker_completed, lead_id: lead-1, version: 1}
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
mutations:
  - variant: M04_no_revision_fence
    target: {class: stale_overwrite, rule: LATEST_REQUEST_REVISION, service: notifications, lead_id: lead-1, version: 2}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request, reschedule]}
