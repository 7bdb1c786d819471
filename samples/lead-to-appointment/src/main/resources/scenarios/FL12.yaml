# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL12
title: The reschedule overtakes the request
description: >-
  Version 2 is delivered ahead of version 1. The older one must be dropped, and its slot never confirmed.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  reschedule: {lead_id: lead-1, version: 2, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: newer, action: deliver, event: reschedule, delivery_id: msg-newer, at: 0, pinned: true}
  - {token_id: older, action: deliver, event: request, delivery_id: msg-older, at: 0, pinned: true}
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
  - variant: M04_no_revision_fence
    target: {class: stale_overwrite, rule: LATEST_REQUEST_REVISION, service: calendar, lead_id: lead-1, version: 2}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [reschedule, request]}
