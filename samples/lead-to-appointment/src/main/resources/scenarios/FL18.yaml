# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL18
title: The worker restarts before it has begun
description: >-
  The message is acknowledged, so it will not come again. Only what the worker stored can get the lead its
  appointment.
horizon: 20
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
  - {token_id: restart, action: restart_worker, after: {point: receipt_durable, event_id: request}}
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
  claims:
    - {lead_id: lead-1, version: 1, state: complete}
mutations:
  - variant: M05_volatile_pending_work
    target: {class: missing_effect, rule: EVENTUAL_CURRENT_EFFECTS, service: crm, lead_id: lead-1, version: 1}
reduction: {eligible: true, required_fault_ids: [], pinned_facts: [request]}
