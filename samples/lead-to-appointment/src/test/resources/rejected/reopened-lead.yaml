# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: reopened-lead
title: An operator reopens a lead
description: >-
  A close is final.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
  close: {lead_id: lead-1, version: 2, slot: Tuesday morning, display_name: Sample Customer, type: operator, status: closed}
  reopening: {lead_id: lead-1, version: 3, slot: Tuesday morning, display_name: Sample Customer, type: operator, status: priority}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: closing, action: manual_status, event: close, at: 2, pinned: true}
  - {token_id: undoing, action: manual_status, event: reopening, at: 4, pinned: true}
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 3, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 3, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 3, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 3, state: complete}
