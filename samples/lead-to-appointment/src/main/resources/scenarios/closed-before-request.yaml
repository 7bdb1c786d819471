# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: closed-before-request
title: A request comes for a lead that is closed
description: >-
  The contact was closed before the run began, and an old booking was left behind. The request does not reopen
  the lead, and the booking is cancelled.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
initial:
  crm:
    - {lead_id: lead-1, version: 0, status: closed, operator_tags: [], display_name: Sample Customer}
  calendar:
    - {lead_id: lead-1, version: 0, slot: Thursday noon, crm_id: crm-1}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: closed, operator_tags: [], display_name: Sample Customer}
    calendar: []
    notifications: []
  claims:
    - {lead_id: lead-1, version: 1, state: blocked}
