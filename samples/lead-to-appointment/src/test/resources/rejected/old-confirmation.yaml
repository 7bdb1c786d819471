# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: old-confirmation
title: A forbidden confirmation is queued
description: >-
  Version 1 is confirmed long before version 2 exists, so no worker can meet this expectation.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  reschedule: {lead_id: lead-1, version: 2, slot: Thursday noon, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: change, action: deliver, event: reschedule, delivery_id: msg-change, at: 5, pinned: true}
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
