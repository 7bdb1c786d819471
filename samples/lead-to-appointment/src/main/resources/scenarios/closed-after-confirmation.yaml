# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: closed-after-confirmation
title: An operator closes a confirmed appointment
description: >-
  All the work is done when the close comes, so all but the contact has to be undone.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  close: {lead_id: lead-1, version: 2, slot: Tuesday morning, display_name: Sample Customer, type: operator, status: closed}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: closing
    action: manual_status
    event: close
    after: {point: worker_completed, lead_id: lead-1, version: 1}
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
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request, close]}
