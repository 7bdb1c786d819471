# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL14
title: An operator closes the lead as its contact is saved
description: >-
  The close comes before the worker has heard back from the CRM. Nothing may be booked or confirmed after it.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  close: {lead_id: lead-1, version: 2, slot: Tuesday morning, display_name: Sample Customer, type: operator, status: closed}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - token_id: closing
    action: manual_status
    event: close
    after: {point: effect_committed, service: crm, operation: ensure_contact, lead_id: lead-1, version: 1}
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
    target: {class: stale_overwrite, rule: OPERATOR_STATUS_GUARD, service: crm, lead_id: lead-1, version: 2}
reduction: {eligible: false}
