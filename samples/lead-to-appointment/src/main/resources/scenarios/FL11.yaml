# yaml-language-server: $schema=../../../../../../docs/scenario.schema.json
schema_version: 1
id: FL11
title: The queue is down to the last tick
description: >-
  Every attempt to queue the confirmation gets 503. The booking stands, and the job must stay pending so that
  it can finish when the queue is back.
horizon: 12
facts:
  request: {lead_id: lead-1, version: 1, slot: Tuesday morning, display_name: Sample Customer, type: request, status: open}
schedule:
  - {token_id: first, action: deliver, event: request, delivery_id: msg-first, at: 0, pinned: true}
faults:
  - id: outage
    service: notifications
    operation: queue_confirmation
    lead_id: lead-1
    version: 1
    occurrence: all
    mode: unavailable_before_commit
    through: 12
expected:
  services:
    crm:
      - {lead_id: lead-1, version: 1, status: open, operator_tags: [], display_name: Sample Customer}
    calendar:
      - {lead_id: lead-1, version: 1, slot: Tuesday morning}
    notifications: []
  claims:
    - {lead_id: lead-1, version: 1, state: pending, remaining: [notifications]}
mutations:
  - variant: M03_partial_state_is_success
    target: {class: false_success, rule: COMPLETE_REQUIRES_CURRENT_EFFECTS, service: notifications, lead_id: lead-1, version: 1}
reduction: {eligible: false}
