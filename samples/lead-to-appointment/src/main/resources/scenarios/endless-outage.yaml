# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: endless-outage
title: The calendar is down for 500 ticks
description: >-
  The worker tries at every tick and never gives up or claims success. The report holds every attempt.
horizon: 500
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: outage
    service: calendar
    operation: ensure_booking
    lead_id: lead-1
    version: 1
    occurrence: all
    mode: unavailable_before_commit
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar: []
    notifications: []
  claims:
    - {lead_id: lead-1, version: 1, state: pending, remaining: [calendar, notifications]}
